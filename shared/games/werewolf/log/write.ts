import { living } from '../engine/engine.ts';
import { agentsOf, dayOf, eachSpeech, type Choice, type Match, type Raid } from '../engine/match.ts';
import { speciesOf } from '../roles.ts';

export const LINE_KINDS = { vote: 'vote', divine: 'divine', guard: 'guard', attack: 'attackVote' } as const;

export function statusLines(match: Match, day: number, nameOf: (agent: number) => string): string[] {
  const { alive } = dayOf(match, day);
  return agentsOf(match).map(
    (agent) =>
      `${day},status,${agent},${match.roles[agent]},${alive.includes(agent) ? 'ALIVE' : 'DEAD'},${nameOf(agent)}`,
  );
}

export function choiceLine({ roles }: Match, day: number, { act, agent, target }: Choice): string {
  const seen = act === 'divine' ? `,${speciesOf(roles[target])}` : act === 'guard' ? `,${roles[target]}` : '';
  return `${day},${LINE_KINDS[act]},${agent},${target}${seen}`;
}

export function executionLine({ roles }: Match, day: number, executed: number): string {
  return `${day},execute,${executed},${roles[executed]}`;
}

export function raidLine(day: number, { target, outcome }: Raid): string {
  return `${day},attack,${outcome === 'executed' ? -1 : target},${outcome === 'killed'}`;
}

export function resultLine(match: Match): string {
  const wolves = living(match, 'WEREWOLF').length;
  return `${match.past.length},result,${match.today.alive.length - wolves},${wolves},${match.winner}`;
}

/** The game so far, as AIWolf's server logs it. */
export function logOf(match: Match, nameOf: (agent: number) => string): string[] {
  const lines: string[] = [];
  [...match.past, match.today].forEach((record, day) => {
    lines.push(...statusLines(match, day, nameOf));
    eachSpeech(record, ({ agent, text }, phase, id) => lines.push(`${day},${phase},${id},${agent},${text}`));
    for (const choice of record.choices) lines.push(choiceLine(match, day, choice));
    if (record.executed !== null) lines.push(executionLine(match, day, record.executed));
    if (record.raid) lines.push(raidLine(day, record.raid));
  });
  return match.winner ? [...lines, resultLine(match)] : lines;
}
