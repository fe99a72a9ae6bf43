import type { Role, Roles, Team } from '../roles.ts';
import {
  agentsOf,
  choicesOf,
  type Choice,
  type Day,
  type Match,
  type Phase,
  type Raid,
  type Speech,
  type TargetPhase,
} from './match.ts';
import { afterAnswer, firstRound, nextRound, without, type Rounds } from './rounds.ts';

// Objects are built field by field here: these few lines run for every move, and spreading is much slower.
function moved(
  match: Match,
  today: Day,
  phase: Phase,
  waiting: readonly number[],
  talk: Rounds = match.talk,
  whisper: Rounds | null = null,
): Match {
  return { roles: match.roles, past: match.past, today, phase, waiting, talk, whisper, winner: null };
}

function recorded(day: Day, talks: Day['talks'], whispers: Day['whispers'], choices: Day['choices']): Day {
  return { alive: day.alive, talks, whispers, choices, executed: null, raid: null };
}

function morning(roles: Roles, past: readonly Day[], alive: readonly number[]): Match {
  const wolves = alive.filter((agent) => roles[agent] === 'WEREWOLF').length;
  const winner: Team | null = wolves === 0 ? 'VILLAGER' : alive.length <= wolves * 2 ? 'WEREWOLF' : null;
  return {
    roles,
    past,
    today: { alive, talks: [], whispers: [], choices: [], executed: null, raid: null },
    phase: winner ? 'over' : 'talk',
    waiting: winner ? [] : alive,
    talk: firstRound(alive),
    whisper: null,
    winner,
  };
}

export function newMatch(roles: Roles): Match {
  const agents = roles.map((_, agent) => agent).filter((agent) => roles[agent]);
  return morning(roles, [], agents);
}

export function living(match: Match, role: Role): number[] {
  return match.today.alive.filter((agent) => match.roles[agent] === role);
}

/** A waiting agent talks or whispers. An empty text passes the turn and is not recorded. */
export function speak(match: Match, speech: Speech): Match {
  const { talks, whispers, choices } = match.today;
  const silent = speech.text === '';
  if (!match.whisper) {
    const today = silent ? match.today : recorded(match.today, [...talks, speech], whispers, choices);
    const talk = afterAnswer(match.talk, speech.agent, speech.text);
    if (talk.waiting.length > 0) return moved(match, today, 'talk', talk.waiting, talk);
    const whisper = firstRound(living(match, 'WEREWOLF'));
    return moved(match, today, 'whisper', whisper.waiting, talk, whisper);
  }
  const today = silent
    ? match.today
    : recorded(match.today, talks, [...whispers, { after: talks.length, ...speech }], choices);
  const answered = afterAnswer(match.whisper, speech.agent, speech.text);
  const whisper = answered.waiting.length > 0 ? answered : nextRound(answered, living(match, 'WEREWOLF'));
  if (whisper) return moved(match, today, 'whisper', whisper.waiting, match.talk, whisper);
  const talk = nextRound(match.talk, today.alive);
  if (talk) return moved(match, today, 'talk', talk.waiting, talk);
  return ask(match, today, match.past.length === 0 ? 'divine' : 'vote');
}

const ACTOR = { divine: 'SEER', guard: 'BODYGUARD', attack: 'WEREWOLF' } as const;

function ask(match: Match, today: Day, act: TargetPhase): Match {
  const waiting = act === 'vote' ? today.alive : living(match, ACTOR[act]);
  return waiting.length > 0 ? moved(match, today, act, waiting) : afterAct(match, today, act);
}

function afterAct(match: Match, today: Day, act: TargetPhase): Match {
  if (match.past.length === 0) return nextMorning(match, today);
  if (act === 'attack') return moved(match, today, 'execution', []);
  return ask(match, today, act === 'vote' ? 'divine' : act === 'divine' ? 'guard' : 'attack');
}

function nextMorning(match: Match, today: Day): Match {
  const killed = today.raid?.outcome === 'killed' ? today.raid.target : null;
  const alive = today.alive.filter((agent) => agent !== today.executed && agent !== killed);
  return morning(match.roles, [...match.past, today], alive);
}

/** Whom a waiting agent may name in the present phase. */
export function targetsFor(match: Match, agent: number): readonly number[] {
  const { alive } = match.today;
  if (match.phase === 'vote') return without(alive, agent);
  if (match.phase === 'guard') return without(agentsOf(match), agent);
  if (match.phase === 'attack') return alive.filter((other) => match.roles[other] !== 'WEREWOLF');
  return alive;
}

/** A waiting agent names a target. With no choice, its divination, guard or attack vote is dropped. */
export function choose(match: Match, agent: number, choice: Choice | null): Match {
  const { talks, whispers, choices } = match.today;
  const today = choice ? recorded(match.today, talks, whispers, [...choices, choice]) : match.today;
  const waiting = without(match.waiting, agent);
  if (waiting.length > 0) return moved(match, today, match.phase, waiting);
  return afterAct(match, today, match.phase as TargetPhase);
}

/** Those of `agents` whom most choices name: all of them if none is named. */
export function leaders(agents: readonly number[], choices: readonly Choice[]): number[] {
  const counts = agents.map((agent) =>
    choices.reduce((sum, { target }) => sum + Number(target === agent), 0),
  );
  const most = Math.max(...counts);
  return agents.filter((_, index) => counts[index] === most);
}

/** Whom the execution or the raid may fall on. */
export function candidates({ phase, today, roles }: Match): number[] {
  if (phase === 'execution') return leaders(today.alive, choicesOf(today, 'vote'));
  return leaders(
    today.alive.filter((agent) => roles[agent] !== 'WEREWOLF'),
    choicesOf(today, 'attack').filter(({ agent }) => agent !== today.executed),
  );
}

/** Carries out the execution or the raid on one of the `candidates`. */
export function settle(match: Match, target: number): Match {
  if (match.phase === 'execution') {
    const today = { ...match.today, executed: target };
    const wolvesRemain = living(match, 'WEREWOLF').some((wolf) => wolf !== target);
    return wolvesRemain ? moved(match, today, 'raid', []) : nextMorning(match, today);
  }
  const { executed } = match.today;
  const guarded = choicesOf(match.today, 'guard').some(
    (guard) => guard.target === target && guard.agent !== executed,
  );
  const raid: Raid = { target, outcome: target === executed ? 'executed' : guarded ? 'guarded' : 'killed' };
  return nextMorning(match, { ...match.today, raid });
}
