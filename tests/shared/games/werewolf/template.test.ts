import { describe, expect, it } from 'vitest';
import { checkFlow } from '../../../../shared/flow/check/index.ts';
import { likelyCalls } from '../../../../shared/games/werewolf/calls.ts';
import { replayLog } from '../../../../shared/games/werewolf/log/replay.ts';
import { readVillage } from '../../../../shared/games/werewolf/village.ts';
import { fromPlain, toPlain } from '../../../../shared/python/plain.ts';
import type { DriveOptions } from '../../../../shared/runtime/driver.ts';
import type { Step } from '../../../../shared/runtime/snapshot.ts';
import { playGraph, tableOf, TEMPLATE, templateWith } from './graph.ts';
import { village } from './support.ts';

const models = (players: number, settings: object = {}) =>
  village(
    players,
    Array.from({ length: players }, () => ({ player: 'model', persona: 'p'.repeat(400) })),
    settings,
  );

/** Plays to the end, checks the log in the last view, and gives the model's steps. */
async function calls(setup: ReturnType<typeof village>, seed: number, options: Partial<DriveOptions> = {}) {
  const steps: Step[] = [];
  const outcome = await playGraph(templateWith(setup), seed, {
    ...options,
    onStep: (step) => step.messages && steps.push(step),
  });
  expect(outcome.status).toBe('finished');
  const { log, winner } = toPlain(outcome.snapshot.outputs.get('Game/village')!) as {
    log: string[];
    winner: string;
  };
  expect(replayLog(log.join('\n')).winner).toBe(winner);
  return { steps, table: tableOf(outcome) };
}

describe('the werewolf template', () => {
  it('has no problems', () => {
    expect(checkFlow(TEMPLATE)).toEqual([]);
  });

  it('reaches every node but those for illegal moves, with people, models and bots', async () => {
    const flow = templateWith(
      village(
        12,
        Array.from({ length: 9 }, (_, index) => ({ player: index < 2 ? 'person' : 'model' })),
      ),
    );
    const reached = new Set<string>();
    for (let seed = 0; seed < 4; seed++)
      await playGraph(flow, seed, { onStep: ({ node }) => reached.add(node) });
    expect([...TEMPLATE.meta.nodes.keys()].filter((name) => !reached.has(name))).toEqual([
      'Data/misses/1',
      'Judgement/tries_left/1',
      'Game/village/default',
    ]);
  });

  it('answers an illegal move with the reason, then takes a marked default', async () => {
    const { steps, table } = await calls(models(5), 1, {
      reply: () => ({ value: fromPlain({ move: 'VOTE Agent[77]' }), source: 'model' }),
    });
    const refusals = steps
      .slice(0, 4)
      .map(({ messages }) => messages![1]!.content.includes('refused. There is no Agent[77]'));
    expect(refusals).toEqual([false, true, true, false]);
    expect(table.match.past[0]!.talks.every(({ byDefault }) => byDefault)).toBe(true);
  });

  it('ends when a model never writes JSON', async () => {
    const model = { name: 'junk', retries: 0, model: async () => ({ text: 'Awoo!' }) };
    const { steps } = await calls(models(5), 1, { model });
    expect(new Set(steps.map(({ source }) => source))).toEqual(new Set(['fallback']));
  });

  it('keeps prompts bounded, and gives each seat back its own notes, when 18 models never stop talking', async () => {
    const { steps } = await calls(models(18, { own_words: true }), 1, {
      reply({ snapshot }) {
        const view = toPlain(snapshot.outputs.get('Game/village')!) as { legal: string[]; agent: string };
        const move = view.legal[snapshot.step % view.legal.length];
        return {
          value: fromPlain({ move, words: 'w'.repeat(999), notes: `of ${view.agent} ${'n'.repeat(9999)}` }),
          source: 'model',
        };
      },
    });
    const prompts = steps.map(({ messages }) => messages!.map(({ content }) => content).join('\n'));
    expect(Math.max(...prompts.map(({ length }) => length))).toBeLessThan(22_000);
    for (const prompt of prompts.slice(18))
      expect(prompt).toContain(`Your notes: of ${/You are (Agent\S+),/.exec(prompt)![1]}`);
  });

  it.each([5, 9, 15])('makes about as many model calls as it says, with %i players', async (players) => {
    let total = 0;
    for (let seed = 0; seed < 12; seed++) total += (await calls(models(players), seed)).steps.length;
    expect(Math.abs(total / 12 / likelyCalls(readVillage(models(players))) - 1)).toBeLessThan(0.25);
  });
});
