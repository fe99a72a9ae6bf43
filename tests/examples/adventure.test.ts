import { expect, test } from 'vitest';
import { checkFlow } from '../../shared/flow/check/index.ts';
import { nameOf } from '../../shared/flow/node.ts';
import { ModelError } from '../../shared/models/types.ts';
import { verbatim } from '../../shared/phrase.ts';
import { toPlain } from '../../shared/python/plain.ts';
import { autoAnswer } from '../../shared/runtime/auto-player.ts';
import { drive, type DriveOptions } from '../../shared/runtime/driver.ts';
import { firstSnapshot, type Step } from '../../shared/runtime/snapshot.ts';
import { loadFlow } from '../../src-main/host/folder/index.ts';

const { flow: adventure } = loadFlow('examples/adventure');
const { flow: blank } = loadFlow('examples/blank');

async function play(seed: number, { flow = adventure, ...options }: Partial<DriveOptions> = {}): Promise<Step[]> {
  const steps: Step[] = [];
  const outcome = await drive({
    flow,
    snapshot: firstSnapshot(seed, flow.meta.start!),
    answer: (pending) => ({ answer: autoAnswer(pending), source: 'auto' }),
    onStep: (step) => steps.push(step),
    maxSteps: 100,
    ...options,
  });
  expect(outcome).toMatchObject({ status: 'finished' });
  return steps;
}

const outputOf = (step: Step | undefined): any => toPlain(step?.write?.value ?? null);

test('both templates are clean ImaGetCha games, and the blank one plays', async () => {
  expect([adventure, blank].flatMap((flow) => checkFlow(flow, { target: 'imagetcha' }))).toEqual([]);
  expect((await play(1, { flow: blank })).map(({ node }) => node)).toEqual(['Chat/scene/1', 'Interact/choose/1']);
});

test('every seed ends, and between them they reach every node and every written passage', async () => {
  const steps: Step[] = [];
  for (let seed = 0; seed < 600; seed++) steps.push(...(await play(seed)));
  expect(new Set(steps.map(({ node }) => node))).toEqual(new Set(adventure.nodes.map(nameOf)));

  const told = [...new Set(steps.map((step) => outputOf(step)?.story))].join();
  const samples = [...adventure.meta.nodes.values()].flatMap((meta) => meta.samples ?? []).map(toPlain) as any[];
  const passages = samples.flatMap((sample) => (sample.story ? [sample] : Object.values(sample).flat()));
  // The one left is for an action that a model made up, so a rehearsal must never need it.
  expect(passages.filter(({ story }) => !told.includes(story))).toEqual([
    { story: expect.stringContaining('harder than it looked'), harm: 1 },
  ]);
});

test('what the player finds opens another ending', async () => {
  const choices = [0, 1, 1, 1, 0, 1, 1, 1, 2, 1];
  const steps = await play(1, { answer: () => ({ answer: { choice: choices.shift()! }, source: 'player' }) });
  expect(outputOf(steps.findLast(({ node }) => node === 'Chat/outcome/1'))).toMatchObject({
    hp: 6,
    pack: 'rope, oil, clapper, ring',
  });
  expect(outputOf(steps.at(-1)).title).toBe('Here I Am');
});

test('with a model that never answers, the fallbacks still finish the story', async () => {
  const model = () => Promise.reject(new ModelError(verbatim('Busy'), { retry: 'later' }));
  const steps = await play(1, { model: { model, name: 'busy', retries: 0 } });
  expect(new Set(steps.filter(({ messages }) => messages).map(({ source }) => source))).toEqual(new Set(['fallback']));
});
