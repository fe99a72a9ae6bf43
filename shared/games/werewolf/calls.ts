import { werewolfCount } from './roles.ts';
import type { Village } from './village.ts';

/** Turns that a seat takes in a day's talk, Over included, when it says what it has to say and stops. */
const TALK_TURNS = { firstDay: 2.2, later: 4 };

/** About how many model calls one game takes, with no refused move. */
export function likelyCalls({ seats, speeches }: Village): number {
  const players = seats.length;
  const models = seats.filter(({ player }) => player === 'model').length;
  // Two die a day, and a game seldom runs until the last three.
  const days = players * 0.44 - 0.65;
  const seatDays = days * (players - days + 1);
  const talk = Math.min(TALK_TURNS.later, speeches + 1);
  const pack = werewolfCount(players);
  const whispers = pack > 1 ? pack * 0.75 * talk * (days + 1) : 0;
  const night = (1 + pack * 0.75) * days;
  const turns = players * TALK_TURNS.firstDay + seatDays * (talk + 1) + whispers + night;
  return Math.ceil((turns * models) / players / 5) * 5;
}
