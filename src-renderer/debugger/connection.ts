// Keeps the page's copy of the run in step with the host's journal.
import { decodeEntry, readJournal } from '../../shared/runtime/journal-read.ts';
import type { Moment } from '../../shared/runtime/history.ts';
import type { RunEvent } from '../../shared/runtime/live.ts';
import { isHidden } from '../../shared/runtime/secrecy.ts';
import { api } from '../app/api.ts';
import { useDraft } from '../app/draft.ts';
import { toast, toastError } from '../ui/index.ts';
import { startPlayback } from './playback.ts';
import { resetRun, updateRun, useRun, type ShownRun } from './store.ts';

function noteSecrets(run: ShownRun, moment: Moment): void {
  if (!isHidden(moment)) return;
  const { step, write, game } = moment.step;
  run.hiddenSteps.add(step);
  if (write && !game) run.hiddenOutputs.add(write.to);
}

export function shownRunOf(id: string, journal: string): ShownRun {
  const { history } = readJournal(journal, id);
  const run: ShownRun = { id, history, hiddenSteps: new Set(), hiddenOutputs: new Set() };
  if (history.head.games.size > 0)
    for (const moment of history.moments(1, history.head.step)) noteSecrets(run, moment);
  return run;
}

function addLine(run: ShownRun, line: string): void {
  const before = run.history.head;
  const entry = decodeEntry(line, before);
  run.history.add(entry);
  if (entry.kind === 'step') noteSecrets(run, { step: entry, before, after: run.history.head });
}

let arrived = 0;

/** Lines come by the thousand, and the page hears of each batch once. */
function announceLines(): void {
  if (arrived === 0) return;
  const { lines, run, target } = useRun.getState();
  const paused = run?.history.halt?.status === 'paused';
  updateRun({ lines: lines + arrived, streamed: undefined, target: paused ? undefined : target });
  arrived = 0;
}

function receive(event: RunEvent): void {
  const { run, bridgeUrl } = useRun.getState();
  if (event.type === 'line') {
    if (run) addLine(run, event.line);
    if (arrived++ === 0) queueMicrotask(announceLines);
    return;
  }
  announceLines();
  if (event.type === 'open') {
    const opened = event.run && shownRunOf(event.run.id, event.run.journal);
    updateRun({ run: opened, cursor: opened?.history.head.step ?? 0, streamed: undefined });
  } else if (event.type === 'running') {
    // A request to the bridge sets a run going without the page's asking.
    const served = event.running && bridgeUrl !== undefined && { following: true };
    updateRun({ driving: event.running, streamed: undefined, ...served });
  } else if (event.type === 'text') updateRun({ streamed: event.text });
  else if (event.type === 'serving') updateRun({ bridgeUrl: event.url });
  else toast(event.message, 'error');
}

let link: { readonly game: string; readonly ready: Promise<void>; readonly end: AbortController } | undefined;

function connect(game: string): NonNullable<typeof link> {
  const end = new AbortController();
  const ready = new Promise<void>((resolve, reject) => {
    const onEvent = (event: RunEvent): void => {
      receive(event);
      resolve();
    };
    api
      .stream('/api/runs/watch', { game }, onEvent, end.signal)
      .catch((error: unknown) => {
        reject(error);
        toastError(error);
      })
      .finally(() => {
        if (link?.end !== end) return;
        link = undefined;
        updateRun({ driving: false, streamed: undefined, bridgeUrl: undefined });
      });
  });
  return { game, ready, end };
}

/** Calls one of the host's run routes for the open game, once the page is listening for what comes of it. */
export async function callRuns<Result>(
  route: string,
  body: object = {},
  signal?: AbortSignal,
): Promise<Result> {
  const game = useDraft.getState().game.id;
  await (link ??= connect(game)).ready;
  return api.post<Result>(`/api/runs/${route}`, { game, ...body }, signal);
}

useDraft.subscribe(({ game }, before) => {
  if (game.id === before.game.id) return;
  link?.end.abort();
  link = undefined;
  resetRun();
});

startPlayback();
