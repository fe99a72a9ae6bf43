import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { newHeader } from '../../../shared/runtime/journal.ts';
import { runPath } from '../../../src-main/host/runs/catalog.ts';
import { Recorder } from '../../../src-main/host/runs/recorder.ts';
import { tempDir } from '../../support/cli.ts';
import { flowOf, gameFiles, node } from '../../support/small-games.ts';

test('a run whose steps keep growing fails at the limit, with a journal that still opens', async () => {
  const growing = { reads: ['Data/log'], initial: '', value: "log + 'x' * 50000", next: 'Data/log' };
  const flow = flowOf(gameFiles([node('Data/log', growing)]));
  const dir = tempDir();
  const run = Recorder.create(dir, newHeader(1, 'Data/log/1'));
  const outcome = await run.play({ flow }, 2);
  expect(outcome.error.message).toMatch(/^Data\/log\/1: .*limit of 2 MB/);
  expect(statSync(runPath(dir, run.id, '.jsonl')).size).toBeLessThan(4e6);
  expect(Recorder.open(dir, run.id).history.head.step).toBe(outcome.snapshot.step);
});
