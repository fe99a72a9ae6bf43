// Which run `playgraph run` plays: a new one, the last one, or one made from ImaGetCha's save.
import type { Flow, NodeName } from '../../../shared/flow/types.ts';
import { UserError, verbatim } from '../../../shared/phrase.ts';
import { newHeader } from '../../../shared/runtime/journal.ts';
import { readOutputs } from '../../host/folder/outputs.ts';
import { RUNS_FOLDER } from '../../host/runs/catalog.ts';
import { Recorder } from '../../host/runs/recorder.ts';
import { lastRunId, type Save } from '../../host/runs/save.ts';
import { runSeed } from '../../host/runs/start.ts';
import { chooseStart } from './options.ts';
import { note } from './story.ts';

interface Wish {
  readonly named: NodeName | undefined;
  readonly seed: number | undefined;
}

function keepForeign(save: Save, flow: Flow, start: NodeName): void {
  const kept = save.keepForeign(flow, start);
  if (kept) note(`The save in module_output/ is kept as an earlier run, ${RUNS_FOLDER}/${kept}.jsonl.`);
}

export function newRun(dir: string, flow: Flow, save: Save, { named, seed = runSeed() }: Wish): Recorder {
  const start = chooseStart(flow, named);
  keepForeign(save, flow, start);
  return Recorder.create(dir, newHeader(seed, start, { chosenStart: named ? true : undefined }));
}

/** Whether another program wrote `module_output/` after the last run. */
function isOvertaken(dir: string, flow: Flow, save: Save, last: string): boolean {
  if (!save.isForeign()) return false;
  try {
    return !save.holds(flow, Recorder.open(dir, last).history.head.outputs);
  } catch (error) {
    if (error instanceof UserError) return true;
    throw error;
  }
}

/** `check` may refuse the last run before anything is changed. */
export function resumedRun(
  dir: string,
  flow: Flow,
  save: Save,
  wish: Wish,
  check: (run: Recorder) => void,
): Recorder {
  const { named, seed = runSeed() } = wish;
  const last = lastRunId(dir);
  if (named !== undefined && (last === undefined || isOvertaken(dir, flow, save, last))) {
    const start = chooseStart(flow, named);
    const outputs = readOutputs(dir, flow);
    keepForeign(save, flow, start);
    return Recorder.create(dir, newHeader(seed, start, { chosenStart: true }), [{ kind: 'edit', outputs }]);
  }
  if (last === undefined) {
    const advice = save.isForeign()
      ? 'To take up the save in module_output/, name the node to go on from with -t, -c and -i.'
      : 'Leave out --resume to start one.';
    throw new UserError(verbatim(`There is no run to resume. ${advice}`));
  }
  const run = Recorder.open(dir, last);
  check(run);
  const { header, head } = run.history;
  // The command that began the run, with --resume added, names its start: that is no wish to go back there.
  if (named !== undefined && named !== header.start && named !== head.at) {
    run.add({ kind: 'edit', at: chooseStart(flow, named) });
  }
  keepForeign(save, flow, header.start);
  return run;
}
