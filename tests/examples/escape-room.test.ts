import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it } from 'vitest';
import { copyGame, jsonLines, runCli, tempDir } from '../support/cli.ts';
import { startFakeModel, type FakeModel } from '../support/fake-model.ts';

let model: FakeModel | undefined;
afterEach(() => model?.close());

function linesFile(values: unknown[]): string {
  const path = join(tempDir(), 'lines.jsonl');
  writeFileSync(path, values.map((value) => JSON.stringify(value)).join('\n'));
  return path;
}

async function run(dir: string, ...options: string[]) {
  const lines = jsonLines((await runCli(['run', dir, '--json', ...options])).stdout);
  return {
    status: lines.at(-1).status,
    view: lines.findLast(({ node }) => node?.startsWith('Game/'))?.output,
    prompts: lines.flatMap(({ messages }) => messages?.[1].content ?? []) as string[],
    count: (name: string) => lines.filter(({ node }) => node === name).length,
  };
}

const game = () => copyGame('examples/escape-room');
const wayOut = async (dir: string): Promise<string[]> => JSON.parse((await runCli(['escape', 'solve', dir, '--json'])).stdout).moves;
const replies = (...names: string[]) => linesFile(names.map((name) => JSON.stringify({ utterance: 'Hm.', name })));

it('gets out in rehearsal, and replays the same', async () => {
  const dir = game();
  expect(await run(dir, '--seed', '3')).toMatchObject({ status: 'finished', view: { escaped: true } });
  expect(jsonLines((await runCli(['replay', dir, '--json'])).stdout).at(-1).status).toBe('same');
});

it("plays the solver's names as a model's replies, and as a person's answers", async () => {
  const dir = game();
  const moves = await wayOut(dir);
  const escaped = { status: 'finished', view: { escaped: true, turn: 9 } };
  expect(await run(dir, '--replies', replies(...moves))).toMatchObject(escaped);
  writeFileSync(join(dir, 'settings.json'), '{"player": "person"}');
  expect(await run(dir, '--answers', linesFile(['unicorn', ...moves]))).toMatchObject({ ...escaped, prompts: [] });
});

it('tells the model why a pick was refused, and that it goes in circles', async () => {
  const dir = game();
  const { prompts, view } = await run(dir, '--replies', replies('unicorn', 'door', 'door', 'door', ...(await wayOut(dir))));
  expect(prompts[1]).toContain('There is no "unicorn" here.');
  expect(prompts[2]).not.toContain('unicorn');
  expect(prompts.map((prompt) => prompt.includes('going in circles')).slice(3, 6)).toEqual([false, true, false]);
  expect(view.escaped).toBe(true);
});

it.each([
  ['{"name": "unicorn"}', 150],
  ['I would rather not.', 50],
])('ends at the turn limit when the model only ever says %s', async (junk, calls) => {
  model = await startFakeModel([], junk);
  const result = await run(game(), '--model', 'fake', '--base-url', model.url, '--retries', '0');
  expect(result).toMatchObject({ status: 'finished', view: { over: true, escaped: false } });
  expect([result.count('Game/room/backup'), model.requests.length]).toEqual([50, calls]);
  expect(Math.max(...result.prompts.map(({ length }) => length))).toBeLessThan(5000);
});
