import { dayOf, type Match, type Speech } from './engine/match.ts';
import { meaningOf } from './meaning.ts';
import type { Roles, Species } from './roles.ts';

/** A result that somebody announced, true or not. */
export interface Report {
  readonly topic: 'DIVINED' | 'INQUESTED';
  readonly day: number;
  readonly id: number;
  readonly agent: number;
  readonly target: number;
  readonly result: Species;
}

/** What the public talk has put on record. */
export interface Board {
  /** The role that each agent last claimed. */
  readonly claims: Roles;
  /** Each distinct report, oldest first. */
  readonly reports: readonly Report[];
  /** Whom each agent last meant to vote for, on the day `intentDay`. */
  readonly intents: readonly (number | null)[];
  readonly intentDay: number;
}

export function emptyBoard(match: Match): Board {
  const none = match.roles.map(() => null);
  return { claims: none, reports: [], intents: none, intentDay: 0 };
}

/** The board once it takes in the latest talk of `day`. */
export function boardAfter(board: Board, match: Match, day: number): Board {
  const { talks } = dayOf(match, day);
  const id = talks.length - 1;
  const { agent, text } = talks[id] as Speech;
  let said = meaningOf(text);
  if (said?.topic === 'AGREE' && said.talkType === 'TALK' && said.talkDay === day) {
    const agreed = meaningOf(talks[said.talkId]?.text ?? 'Skip');
    if (agreed?.topic === 'VOTE') said = agreed;
  }
  if (!said || !('target' in said) || !match.roles[said.target]) return board;
  const { claims, reports, intents, intentDay } = board;
  const { target } = said;
  if (said.topic === 'VOTE') {
    const today = intentDay === day ? intents : intents.map(() => null);
    return { claims, reports, intents: today.with(agent, target), intentDay: day };
  }
  if (said.topic === 'COMINGOUT' && target === agent) {
    return { claims: claims.with(agent, said.role), reports, intents, intentDay };
  }
  if (!('result' in said)) return board;
  const { topic, result } = said;
  const repeated = reports.some(
    (old) => old.agent === agent && old.topic === topic && old.target === target && old.result === result,
  );
  if (repeated) return board;
  const report = { topic, day, id, agent, target, result };
  return { claims, reports: [...reports, report], intents, intentDay };
}
