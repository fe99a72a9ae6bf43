import { expect, test } from 'vitest';
import { checkFlow } from '../../shared/flow/check/index.ts';
import { nameOf } from '../../shared/flow/node.ts';
import { toPlain } from '../../shared/python/plain.ts';
import { autoAnswer } from '../../shared/runtime/auto-player.ts';
import { drive } from '../../shared/runtime/driver.ts';
import { firstSnapshot, type Step } from '../../shared/runtime/snapshot.ts';
import { readCondition, readOperand, readRecipe } from '../../shared/wiring/read.ts';
import { sourcesAt } from '../../shared/wiring/wire.ts';
import { loadFlow } from '../../src-main/host/folder/index.ts';

const { flow } = loadFlow('examples/detective');
const [ASK, SEARCH, ACCUSE] = [0, 1, 2];
const SUSPECTS = ['Dr Vane', 'Toby Finch', 'Mrs Pell'];

/** Plays with choices by index and typed texts; an automatic player takes over when they run out. */
async function play(seed: number, answers: readonly (number | string)[] = []): Promise<Step[]> {
  const steps: Step[] = [];
  const left = [...answers];
  const outcome = await drive({
    flow,
    snapshot: firstSnapshot(seed, flow.meta.start!),
    answer(pending) {
      const next = left.shift();
      const answer = next === undefined ? autoAnswer(pending) : typeof next === 'string' ? { text: next } : { choice: next };
      return { answer, source: 'auto' };
    },
    onStep: (step) => steps.push(step),
    maxSteps: 150,
  });
  expect(outcome).toMatchObject({ status: 'finished' });
  return steps;
}

function outputs(steps: readonly Step[], id: string): any[] {
  return steps.flatMap(({ write }) => (write?.to === id ? [toPlain(write.value)] : []));
}

test('it has no problems, and the builders can show every expression in it', () => {
  expect(checkFlow(flow)).toEqual([]);
  const models = flow.nodes.flatMap((node) => {
    const sourceOf = sourcesAt(flow, node, { in: 'bindings', name: '' });
    const [value, choices, bindings] = ['value', 'choices', 'prompt_input'].map((name) => node.attributes.get(name));
    if (typeof value === 'string') return [(node.type === 'Data' ? readRecipe : readCondition)(value, sourceOf)];
    const texts = bindings instanceof Map ? [...bindings.values()] : [choices];
    return texts.map((text) => readOperand(text, sourceOf));
  });
  expect(models).not.toContain(undefined);
  expect(JSON.stringify(models)).not.toContain('"kind":"code"');
});

test('every seed ends, and between them they reach every node and culprit', async () => {
  const steps: Step[] = [];
  for (let seed = 0; seed < 400; seed++) steps.push(...(await play(seed)));
  expect(new Set(steps.map(({ node }) => node))).toEqual(new Set(flow.nodes.map(nameOf)));
  expect(new Set(outputs(steps, 'Data/culprit'))).toEqual(new Set(SUSPECTS));
});

test('in rehearsal, the one alibi that a room contradicts is the culprit’s, and its clue closes the case', async () => {
  const contradicted = [/clean a view/, /tango on the stroke of the hour/, /loaves went in at ten/];
  const enquiries = [0, 1, 2].flatMap((index) => [ASK, index, 'Where were you?', SEARCH, index]);
  const solved = new Set<string>();
  for (let seed = 0; seed < 12; seed++) {
    const alibis = outputs(await play(seed, enquiries), 'Chat/answer').slice(0, 3);
    const liars = [0, 1, 2].filter((index) => contradicted[index]!.test(alibis[index].say));
    expect(liars).toHaveLength(1);
    const liar = liars[0]!;
    const endingOf = async (accused: number, evidence: number): Promise<string[]> =>
      outputs(await play(seed, [...enquiries, ACCUSE, accused, evidence]), 'Data/ending');
    expect(await endingOf(liar, liar + 1)).toEqual(['solved']);
    expect(await endingOf(liar, 0)).toEqual(['unproved']);
    expect(await endingOf((liar + 1) % 3, liar + 1)).toEqual(['mistaken']);
    solved.add(SUSPECTS[liar]!);
  }
  expect(solved.size).toBe(3);
});

test('a suspect is sent their own conversation and story, and nobody else’s', async () => {
  const steps = await play(1, [ASK, 0, 'Do you keep bees?', ASK, 1, 'Do you keep goats?', ASK, 0, 'And hens?', ACCUSE]);
  const [, toby, vane] = steps.flatMap(({ messages }) => (messages ? [messages.map(({ content }) => content).join()] : []));
  expect(toby).not.toMatch(/bees|terrace/);
  expect(vane).toMatch(/terrace[^]*bees/);
  expect(vane).not.toMatch(/goats|dance band/);
});

test('the eighth enquiry is the last, and a room gives its clue once', async () => {
  const steps = await play(1, Array.from({ length: 8 }, () => [SEARCH, 1]).flat());
  expect(outputs(steps, 'Data/turns').at(-1)).toBe(0);
  expect(outputs(steps, 'Data/inventory')).toEqual([['your notebook', 'a burnt fuse']]);
  expect(steps.map(({ node }) => node)).toContain('Interact/accused/2');
});
