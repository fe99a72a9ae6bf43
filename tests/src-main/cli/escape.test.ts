import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { copyGame, ROOT, runCli } from '../../support/cli.ts';

function gameWith(file: string, change: (text: string) => string): string {
  const dir = copyGame('examples/escape-room');
  writeFileSync(join(dir, file), change(readFileSync(join(dir, file), 'utf8')));
  return dir;
}

const solve = (dir: string, ...options: string[]) => runCli(['escape', 'solve', dir, ...options]);

it('solves the room that the game starts with, or the one named', async () => {
  const dir = gameWith('modules.json', (text) => text.replace('room.json', 'rooms/cellar.json'));
  expect(JSON.parse((await solve(dir, '--json')).stdout)).toMatchObject({
    solvable: true,
    moves: ['barrel', 'chest', 'door'],
  });
  expect(await solve(dir, '--room', 'rooms\\cellar.ja.json')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('3. ドア'),
  });
});

it("solves the guide's example", async () => {
  const [, room = ''] =
    /```json\n([^`]+)```/.exec(readFileSync(join(ROOT, 'docs/escape-room.md'), 'utf8')) ?? [];
  expect(
    JSON.parse(
      (
        await solve(
          gameWith('room.json', () => room),
          '--json',
        )
      ).stdout,
    ).moves,
  ).toEqual(['sack', 'door']);
});

it('says what can never be reached, as plain text, and fails', async () => {
  const dir = gameWith('room.json', (text) =>
    text.replace('"show": ["safe"]', '"show": []').replaceAll('"safe"', '"\\u001b[2Jsafe"'),
  );
  const { status, stdout } = await solve(dir);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^room.json: There is no way out.\nwarning: The object "\[2Jsafe" can never be reached./,
  );
});

it('names the file and the field of a mistake', async () => {
  const dir = gameWith('room.json', (text) => text.replace('"needs": ["iron key"]', '"needs": ["irn key"]'));
  expect(await solve(dir, '--json')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('room.json: events[0].needs: There is no item "irn key".'),
  });
  rmSync(join(dir, 'room.json'));
  expect(await solve(dir)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"room.json" is missing'),
  });
  expect(await solve(dir, '--room', '../room.json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('outside'),
  });
});
