import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parseJson } from '../../shared/python/json.ts';
import { fromPlain, toPlain } from '../../shared/python/plain.ts';
import { drive } from '../../shared/runtime/driver.ts';
import { firstSnapshot, type Step } from '../../shared/runtime/snapshot.ts';
import { loadFlow } from '../../src-main/host/folder/index.ts';
import { ROOT } from '../support/cli.ts';
import { UniteGame, type UniteResponse } from './unite-client.ts';

const { flow } = loadFlow(join(ROOT, 'examples/escape-unite'));

/** Runs the flow on one request. Without `replies` it rehearses; the last of them is given again and again. */
async function answer(request: string | object, replies?: unknown[]) {
  const steps: Step[] = [];
  const body = typeof request === 'string' ? parseJson(request) : fromPlain(request);
  const outcome = await drive({
    flow,
    snapshot: { ...firstSnapshot(1, flow.meta.start!), inputs: new Map([['request.json', body]]) },
    reply: replies && (() => ({ value: fromPlain(replies.length > 1 ? replies.shift() : replies[0]), source: 'script' })),
    onStep: (step) => steps.push(step),
  });
  if (outcome.status === 'failed') throw outcome.error;
  const prompts = steps.flatMap(({ messages }) => messages?.[1]?.content ?? []);
  return { move: toPlain(steps.at(-1)!.write!.value) as UniteResponse, prompts };
}

const cell = (x: number, tiles: object | null) => ({ x, y: 0, tiles });

it('rehearses its way out of rooms that it has never seen, and never examines a floor or a wall', async () => {
  for (let seed = 0; seed < 40; seed++) {
    const game = new UniteGame(seed);
    while (!game.escaped && game.text.length < game.names.length * game.chainLength) {
      const { move } = await answer(game.request());
      expect(game.names).toContain(move.name);
      game.follow(move);
    }
    expect(game.escaped, `seed ${seed}`).toBe(true);
  }
});

it('follows a clue, and goes back to what was locked after a new finding', async () => {
  const objects = ['door', 'desk', 'vase', 'rug'].map((name, x) => cell(x, { B: name }));
  const next = async (...text: string[]) =>
    (await answer({ objects, text: text.map((line) => line.replace(':', 'を調査した結果:')) })).move.name;
  expect(await next('desk:Look in the vase.')).toBe('vase');
  expect(await next('desk:何も見つからなかった', 'rug:何も見つからなかった', 'door:Locked.', 'vase:A key!')).toBe('door');
});

it('tries each of the cells that share a name', async () => {
  const objects = [cell(0, { C: 'jar' }), cell(1, { C: 'jar' })];
  const moves = [await answer({ objects, text: [] }), await answer({ objects, text: ['jarを調査した結果:何も見つからなかった'] })];
  expect(moves.map(({ move }) => move.x)).toEqual([0, 1]);
});

it("takes the model's name loosely, and the cell from the map", async () => {
  const objects = [null, cell(0, null), cell(1, { A: ' ', B: 'none' }), cell(2, { D: 'Old Piano' })];
  const { move } = await answer({ objects }, [{ name: '"old piano"', x: 9, y: 9, utterance: ' Hm. ' }]);
  expect(move).toEqual({ utterance: 'Hm.', x: 2, y: 0, name: 'Old Piano' });
  expect((await answer({ objects }, [{ name: 'Old Piano', utterance: null }])).move.utterance).toBe('none');
});

it.each([{ name: 'unicorn' }, { name: '床' }, {}, [[1]], null, { name: { a: 1 } }])('asks again after %j, then falls back in silence', async (reply) => {
  const game = new UniteGame(1);
  const { move, prompts } = await answer(game.request(), [reply]);
  expect(prompts.map((prompt) => prompt.split('There is no').length - 1)).toEqual([0, 1, 2]);
  game.follow(move);
  expect(move.utterance).toBe('none');
});

it('stays put, and asks no model, when the map names nothing', async () => {
  expect(await answer({ items: ['none'], objects: [cell(0, {})], text: [] })).toEqual({
    move: { utterance: 'none', x: 0, y: 0, name: 'none' },
    prompts: [],
  });
});

it('keeps the prompt short on a large map, late in a game that goes in circles', async () => {
  const game = new UniteGame(2, 150);
  game.text.push('ドアを調査した結果:最初の手がかり', ...Array(3000).fill(`${game.names[0]}を調査した結果:開かない。`));
  const { prompts } = await answer({ ...JSON.parse(game.request()), events: Array(5000).fill({ id: 1 }) });
  const [prompt = ''] = prompts;
  expect(prompt.length).toBeLessThan(2000);
  for (const part of [...game.names, '最初の手がかり', 'going in circles']) expect(prompt).toContain(part);
  expect(prompt).not.toContain('床');
});
