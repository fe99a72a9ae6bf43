import fc from 'fast-check';
import { expect, it } from 'vitest';
import { makeMove } from '../../../../shared/games/escape/play.ts';
import { verdictOf, warningsOf } from '../../../../shared/games/escape/report.ts';
import type { Room } from '../../../../shared/games/escape/room.ts';
import { solveRoom } from '../../../../shared/games/escape/solver.ts';
import type { EscapeState } from '../../../../shared/games/escape/state.ts';
import { hall, NAMES, play, shipped, SHIPPED, tinyRooms } from './rooms.ts';

const report = (room: Room, effort?: number) => {
  const solution = solveRoom(room, effort);
  return [verdictOf(room, solution), ...warningsOf(room, solution).map(({ message }) => message)].map(
    ({ en }) => en,
  );
};

it.each(SHIPPED)('%s has a way out that plays, with no spare move and no warning', (file) => {
  const room = shipped(file);
  const { moves } = solveRoom(room);
  expect(report(room)).toEqual([`The shortest way out takes ${file.includes('cellar') ? 3 : 9} moves.`]);
  expect(play(room, ...moves).world.escaped).toBe(true);
  moves.forEach((_, index) => expect(play(room, ...moves.toSpliced(index, 1)).world.escaped).toBe(false));
});

const keyAndDoor = [
  { object: 'box', text: 'A key.', give: ['key'], once: true },
  { object: 'door', text: 'Out.', needs: ['key'], escape: true },
];

it('names a move that makes the room unwinnable', () => {
  const room = hall(
    ['box', 'well', 'door'],
    [...keyAndDoor, { object: 'well', text: 'Plop.', take: ['key'] }],
  );
  expect(report(room)).toEqual([
    'The shortest way out takes 2 moves.',
    '"well" makes the room unwinnable after box.',
  ]);
});

it('says what can never be reached', () => {
  const room = hall(['box', 'door'], keyAndDoor);
  expect(
    report({ ...room, objects: room.objects.map((each) => ({ ...each, hidden: each.name === 'box' })) }),
  ).toEqual([
    'There is no way out.',
    'The object "box" can never be reached.',
    'The item "key" can never be had.',
    'Event 1 of "door" never happens.',
  ]);
});

it('does not count a way out that is longer than the turn limit', () => {
  expect(solveRoom({ ...shipped(), turn_limit: 9 }).solvable).toBe(true);
  expect(solveRoom({ ...shipped(), turn_limit: 8 }).solvable).toBe(false);
});

const coins = Array.from({ length: 30 }, (_, index) => `coin ${index}`);
const pickUps = coins.map((object) => ({ object, text: 'Mine.', give: [object], once: true }));

it('sets red herrings aside when there are too many states', () => {
  const room = hall([...coins, 'box', 'door'], [...pickUps, ...keyAndDoor]);
  expect(solveRoom(room, 50)).toMatchObject({ solvable: true, moves: ['box', 'door'], complete: false });
});

it('says so when it cannot tell, and then blames nothing', () => {
  const room = hall(
    [...coins, 'door'],
    [...pickUps, { object: 'door', text: 'Out.', needs: coins, escape: true }],
  );
  expect(report(room, 2000)).toEqual([expect.stringContaining('too many states')]);
});

/** The fewest moves to the exit, by playing every move through the rules. */
function fewestMoves(from: EscapeState): number | undefined {
  const seen = new Set<string>();
  const queue = [from];
  for (const state of queue) {
    if (state.world.escaped) return state.turn - from.turn;
    const key = JSON.stringify([state.world, state.at]);
    if (seen.has(key)) continue;
    seen.add(key);
    queue.push(...NAMES.map((name) => makeMove(state, `${name}: 07`)).filter(({ refused }) => !refused));
  }
  return undefined;
}

it('agrees with a plain search through the rules', () => {
  const seen = { solvable: 0, unsolvable: 0, traps: 0 };
  fc.assert(
    fc.property(tinyRooms, (room) => {
      const { solvable, moves, traps } = solveRoom(room);
      expect(solvable ? moves.length : undefined).toBe(fewestMoves(play(room)));
      expect(play(room, ...moves).world.escaped).toBe(solvable);
      for (const { after, move } of traps) {
        expect(fewestMoves(play(room, ...after))).toBeDefined();
        expect(fewestMoves(play(room, ...after, move))).toBeUndefined();
      }
      const firstMoves = NAMES.filter(
        (name) => solvable && fewestMoves(play(room, `${name}: 07`)) === undefined,
      );
      for (const name of firstMoves) expect(traps.map(({ move }) => move.split(':')[0])).toContain(name);
      seen[solvable ? 'solvable' : 'unsolvable']++;
      seen.traps += traps.length;
    }),
    { seed: 11, numRuns: 1000 },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(10);
});
