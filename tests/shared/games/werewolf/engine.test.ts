import { describe, expect, it } from 'vitest';
import {
  candidates,
  choose,
  newMatch,
  settle,
  speak,
} from '../../../../shared/games/werewolf/engine/engine.ts';
import { isTalkPhase, type Match, type TargetPhase } from '../../../../shared/games/werewolf/engine/match.ts';
import { roleCounts, type Roles } from '../../../../shared/games/werewolf/roles.ts';

const FIVE: Roles = [null, 'SEER', 'WEREWOLF', 'POSSESSED', 'VILLAGER', 'VILLAGER'];
const TEN: Roles = [...FIVE, 'WEREWOLF', 'BODYGUARD', 'MEDIUM', 'VILLAGER', 'VILLAGER'];

function say(match: Match, ...turns: [number, string][]): Match {
  return turns.reduce((before, [agent, text]) => {
    expect(before.waiting).toContain(agent);
    return speak(before, { agent, text });
  }, match);
}

function hush(start: Match, text = 'Over'): Match {
  let match = start;
  while (isTalkPhase(match.phase)) match = say(match, [match.waiting[0]!, text]);
  return match;
}

/** Day 1 up to the execution: everybody votes for `executed`, and agents act at night as `night` says. */
function dayOne(roles: Roles, executed: number, night: Record<number, number>): Match {
  let match = hush(choose(hush(newMatch(roles)), 1, null));
  while (match.phase !== 'execution') {
    const agent = match.waiting[0]!;
    const target = match.phase === 'vote' ? (agent === executed ? 1 : executed) : night[agent];
    match = choose(match, agent, target ? { act: match.phase as TargetPhase, agent, target } : null);
  }
  expect(candidates(match)).toEqual([executed]);
  return settle(match, executed);
}

describe('the rules', () => {
  it.each([
    [5, '2 VILLAGER,1 SEER,1 POSSESSED,1 WEREWOLF'],
    [7, '4 VILLAGER,1 SEER,2 WEREWOLF'],
    [9, '5 VILLAGER,1 SEER,1 MEDIUM,2 WEREWOLF'],
    [18, '11 VILLAGER,1 SEER,1 MEDIUM,1 BODYGUARD,1 POSSESSED,3 WEREWOLF'],
  ])('deal %i players', (players, deal) => {
    expect(
      roleCounts(players)
        .map(([role, count]) => `${count} ${role}`)
        .join(),
    ).toBe(deal);
  });

  it('stop talk and each whisper phase after ten rounds', () => {
    const { today } = hush(newMatch(FIVE), 'Skip');
    expect([today.talks.length, today.whispers.length]).toEqual([50, 100]);
  });

  it('ask those who rest only if somebody speaks first', () => {
    const second = say(
      newMatch(FIVE),
      [1, 'Over'],
      [2, 'Over'],
      [3, 'Skip'],
      [4, 'Over'],
      [5, 'Over'],
      [2, 'Over'],
    );
    expect(second.waiting).toEqual([1, 2, 3]);
    expect(say(second, [1, 'Over'], [2, 'Skip'], [3, 'Over']).waiting).toEqual([4, 5]);
    expect(say(second, [1, 'Over'], [2, 'Over'], [3, 'Over'], [2, 'Over']).phase).toBe('divine');
  });

  it('make no attack once the last werewolf is executed', () => {
    const match = dayOne(FIVE, 2, { 2: 4 });
    expect([match.winner, match.today.alive]).toEqual(['VILLAGER', [1, 3, 4, 5]]);
  });

  it("discard an executed werewolf's vote, and draw among all humans when no vote is left", () => {
    expect(candidates(dayOne(TEN, 2, { 2: 4, 6: 5 }))).toEqual([5]);
    expect(candidates(dayOne(TEN, 4, {}))).toEqual([1, 3, 4, 5, 7, 8, 9, 10]);
  });

  it.each([
    ['guarded', 4, 5],
    ['killed', 7, 5],
    ['executed', 5, 5],
  ])('leave a guarded target %s when %i is executed', (outcome, executed, target) => {
    const match = settle(dayOne(TEN, executed, { 2: target, 6: target, 7: target }), target);
    expect(match.past[1]?.raid).toEqual({ target, outcome });
    expect(match.today.alive).toHaveLength(outcome === 'killed' ? 8 : 9);
  });
});
