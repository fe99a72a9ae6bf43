import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it } from 'vitest';
import { copyGame, ROOT, startCli } from '../support/cli.ts';
import { startFakeModel, status, type Turn } from '../support/fake-model.ts';
import { UniteGame } from './unite-client.ts';

const closers: (() => Promise<unknown>)[] = [];
afterEach(() => Promise.all(closers.splice(0).map((close) => close())));

/** Serves the template, in rehearsal unless given what a model does with each request. */
async function serve(turn?: Turn): Promise<string> {
  const model = turn === undefined ? undefined : await startFakeModel([], turn);
  const flags = model ? ['--model', 'fake', '--base-url', model.url, '--retries', '0'] : [];
  const server = startCli(['serve', copyGame('examples/escape-unite'), '--port', '0', ...flags]);
  closers.push(() => server.stop(), async () => model?.close());
  return (await server.waitFor(/http:\S+(?=\s)/))[0];
}

async function playOut(url: string, seed: number): Promise<UniteGame> {
  const game = new UniteGame(seed);
  while (!game.escaped && game.text.length < game.names.length * game.chainLength) await game.turn(url);
  expect(game.escaped).toBe(true);
  return game;
}

it('rehearses one game after another to its exit', async () => {
  const url = await serve();
  for (const seed of [101, 102, 103]) {
    const game = await playOut(url, seed);
    expect(game.utterances).toHaveLength(game.text.length);
  }
});

it("answers the guide's request with the guide's move", async () => {
  const guide = readFileSync(join(ROOT, 'docs/unite.md'), 'utf8');
  const [body, shown = ''] = Array.from(guide.matchAll(/```json\n([^`]+)```/g), (match) => match[1]);
  const response = await fetch(await serve(), { method: 'POST', body });
  expect(await response.json()).toEqual({ ...JSON.parse(shown), utterance: expect.stringContaining('机') });
});

it("walks where a model says, and speaks the model's words", async () => {
  const url = await serve((_, { body }) => {
    const [, name] = /^- (.+?)(?: \(.*\))?$/m.exec(body.messages[1]!.content)!;
    return `Sure!\n\`\`\`json\n${JSON.stringify({ utterance: `To ${name}!`, name, x: 99 })}\n\`\`\``;
  });
  const game = await playOut(url, 104);
  expect(game.utterances).toEqual(game.text.map((line) => `To ${line.split('を調査した結果')[0]}!`));
});

it.each<[string, Turn]>([
  ['names nonsense', '{"utterance": "Aha!", "name": "unicorn"}'],
  ['writes no JSON', 'I would rather not.'],
  ['is down', status(500)],
  ['refuses the key', status(401)],
])('keeps the game moving, in silence, when the model %s', async (_, turn) => {
  expect((await playOut(await serve(turn), 105)).utterances).toEqual([]);
});
