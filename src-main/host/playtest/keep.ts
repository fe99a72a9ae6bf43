import { usedTexts } from '../../../shared/flow/write.ts';
import { type Entry, haltOf, newHeader } from '../../../shared/runtime/journal.ts';
import { type Played, playRun } from '../../../shared/runtime/playtest/play.ts';
import { type Playtest, tableOf } from '../../../shared/runtime/playtest/setup.ts';
import { nameRun } from '../runs/catalog.ts';
import { Recorder } from '../runs/recorder.ts';

/** Adds a playtest's run to the game's runs, for the debugger, and gives its id. The save stays as it is. */
export function keepRun(
  dir: string,
  { flow, start }: Playtest,
  { seed, outcome, broken }: Played,
  entries: readonly Entry[],
): string {
  const halt = haltOf(
    broken ? { status: 'paused', snapshot: outcome.snapshot, reason: broken.reason } : outcome,
  );
  const { id } = Recorder.create(dir, newHeader(seed, start), [
    { kind: 'flow', files: [...usedTexts(flow)] },
    ...entries,
    halt,
  ]);
  nameRun(dir, id, `playtest ${seed}`);
  return id;
}

/** Rehearses one run of a playtest again, and keeps it. */
export async function repeatRun(
  dir: string,
  playtest: Playtest,
  seed: number,
  signal: AbortSignal,
): Promise<string> {
  const entries: Entry[] = [];
  const played = await playRun({ ...tableOf(playtest), signal }, seed, {
    onStep: (step) => entries.push(step),
  });
  return keepRun(dir, playtest, played, entries);
}
