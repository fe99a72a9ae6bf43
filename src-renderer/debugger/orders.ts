// Turns a wish to go on, from the step on show, into an order for the host.
import { nameOf, outputIdOf } from '../../shared/flow/node.ts';
import { findNode, nodeByKey, writersOf } from '../../shared/flow/resolve.ts';
import type { Flow, OutputId } from '../../shared/flow/types.ts';
import { writeFlow } from '../../shared/flow/write.ts';
import type { Value } from '../../shared/python/value.ts';
import { encodeEdit } from '../../shared/runtime/journal.ts';
import type { Breakpoint, Departure, Order } from '../../shared/runtime/live.ts';
import type { Edit, Snapshot } from '../../shared/runtime/snapshot.ts';
import { useDraft } from '../app/draft.ts';
import { usePanels } from '../app/panels.ts';
import { toastError } from '../ui/index.ts';
import { callRuns } from './connection.ts';
import { updateRun, useRun } from './store.ts';

export type Wish = Omit<Order, 'breakpoints' | 'edit'> & { readonly edit?: Edit };

export function draftTexts(): [string, string][] {
  return [...writeFlow(useDraft.getState().flow)];
}

export function currentBreakpoints(): Breakpoint[] {
  if (usePanels.getState().playMode) return [];
  const { flow } = useDraft.getState();
  const { breakpoints, target } = useRun.getState();
  const all = [...breakpoints, ...(target === undefined ? [] : [[target, { condition: '' }] as const])];
  return all.flatMap(([key, { condition }]) => {
    const node = nodeByKey(flow, key);
    return node ? { node: nameOf(node), condition } : [];
  });
}

/** From the run's end it simply goes on; from any earlier step it forks, and the run stays as it was. */
export function departureAt(step: number): Departure {
  const { run } = useRun.getState();
  if (!run) return { kind: 'new' };
  return { kind: step === run.history.head.step ? 'head' : 'fork', run: run.id, step };
}

/** Follows the renames made since `before`, so that a paused run doesn't lose its place or its outputs. */
function renamesSince(before: Flow, now: Flow, snapshot: Snapshot): Edit | undefined {
  const lost =
    snapshot.at !== null && !findNode(now, snapshot.at) ? findNode(before, snapshot.at) : undefined;
  const found = lost && nodeByKey(now, lost.key);
  const outputs = new Map<OutputId, Value>();
  for (const [id, value] of snapshot.outputs) {
    const [writer] = writersOf(now, id).length === 0 ? writersOf(before, id) : [];
    const renamed = writer && nodeByKey(now, writer.key);
    if (renamed && !snapshot.outputs.has(outputIdOf(renamed))) outputs.set(outputIdOf(renamed), value);
  }
  return found || outputs.size > 0 ? { kind: 'edit', at: found && nameOf(found), outputs } : undefined;
}

let lastSent: Flow | undefined;
let sending = false;

export async function send({ edit, ...wish }: Wish): Promise<boolean> {
  // A double click must not answer twice.
  if (sending) return false;
  sending = true;
  const { flow } = useDraft.getState();
  const { from } = wish;
  const snapshot = from.kind === 'new' ? undefined : useRun.getState().run?.history.snapshotAt(from.step);
  const change = edit ?? (lastSent && snapshot && renamesSince(lastSent, flow, snapshot));
  const order: Order = { ...wish, edit: change && encodeEdit(change), breakpoints: currentBreakpoints() };
  // A fork is followed once it is on show; until then the cursor would run on through the old run.
  updateRun({
    following: from.kind === 'head',
    ...(wish.distance !== 'none' && { freeRunning: wish.distance === 'on' }),
  });
  try {
    await callRuns('go', { texts: draftTexts(), order });
    lastSent = flow;
    updateRun({ following: true });
    return true;
  } catch (error) {
    updateRun({ following: false });
    toastError(error);
    return false;
  } finally {
    sending = false;
  }
}
