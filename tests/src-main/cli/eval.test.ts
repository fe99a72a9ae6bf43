import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonLines, ROOT, runCli, tempDir } from '../../support/cli.ts';

const STATE = join(ROOT, 'tests/fixtures/cases/state.json');

test('prints a repr, also for an expression that starts with a minus', async () => {
  expect(await runCli(['eval', '--state', STATE, '-big - 1, 10 / 5'])).toEqual({
    status: 0,
    stdout: '(-12345678901234567891, 2.0)\n',
    stderr: '',
  });
});

test('an error exits with 1 and says what to do', async () => {
  const { status, stderr } = await runCli(['eval', '--state', STATE, "玩家['名']"]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/KeyError: '名'.*'名字'/)]);
});

test('--stdin gives a line for each line, and goes on after errors', async () => {
  const input = `\ufeff${["玩家['名字']", '9**9**9', '1 +', 'tiny'].map((source) => `${JSON.stringify(source)}\r\n`).join('')}`;
  const { status, stdout } = await runCli(['eval', '--state', STATE, '--stdin'], { input });
  expect([status, jsonLines(stdout)]).toEqual([
    0,
    [{ repr: "'小林'" }, { error: 'LimitError' }, { error: 'SyntaxError' }, { repr: '1e-07' }],
  ]);
});

test('wrong usage exits with 2, and a bad state file names its place', async () => {
  const broken = join(tempDir(), 'state.json');
  writeFileSync(broken, '{\n"a"：1}');
  const results = await Promise.all(
    [
      ['eval'],
      ['eval', '1', '--stdin'],
      ['eval', '--stat'],
      ['eval', '--state', broken, '1'],
      ['eval', '--state', `${broken}x`, '1'],
    ].map((args) => runCli(args)),
  );
  expect(results.map(({ status }) => status)).toEqual([2, 2, 2, 1, 1]);
  expect(results[3]?.stderr).toContain('state.json, line 2, column 4');
  expect(results[4]?.stderr).toContain('state.jsonx');
});
