import { create } from 'zustand';
import type { OpenGame } from '../../shared/editor/wire.ts';
import type { Flow } from '../../shared/flow/types.ts';

export interface Draft {
  readonly game: OpenGame;
  readonly flow: Flow;
  /** The flow that the files on disk hold, if any step of the history is that. */
  readonly saved: Flow | undefined;
  readonly dirty: boolean;
  readonly past: readonly Flow[];
  readonly future: readonly Flow[];
}

const UNDO_STEPS = 1000;

const NO_FLOW: Flow = {
  nodes: [],
  files: new Map(),
  meta: { nodes: new Map(), notes: [], groups: [], rules: [] },
  unreadable: new Map(),
  source: new Map(),
};

function freshDraft(game: OpenGame = { id: '', name: '', dir: '' }, flow = NO_FLOW): Draft {
  return { game, flow, saved: flow, dirty: false, past: [], future: [] };
}

/** The open game. On the welcome screen it is an empty one whose `game.id` is ''. */
export const useDraft = create<Draft>(() => freshDraft());

let openGesture: string | undefined;

function update(change: Partial<Draft>): void {
  const next = { ...useDraft.getState(), ...change };
  useDraft.setState({ ...next, dirty: next.flow !== next.saved });
}

/** Starts on a game with no history; with no arguments, closes the game. */
export function resetDraft(game?: OpenGame, flow?: Flow): void {
  endGesture();
  useDraft.setState(freshDraft(game, flow));
}

/** Makes one undo step. Consecutive edits that name the same gesture, such as typing in one field, share a step. */
export function edit(change: (flow: Flow) => Flow, gesture?: string): void {
  const { flow: before, past } = useDraft.getState();
  const flow = change(before);
  if (flow === before) return;
  const merges = gesture !== undefined && gesture === openGesture;
  openGesture = gesture;
  update({ flow, past: merges ? past : [...past.slice(1 - UNDO_STEPS), before], future: [] });
}

export function endGesture(): void {
  openGesture = undefined;
}

export function undo(): void {
  const { flow, past, future } = useDraft.getState();
  endGesture();
  if (past.length > 0) update({ flow: past.at(-1), past: past.slice(0, -1), future: [flow, ...future] });
}

export function redo(): void {
  const { flow, past, future } = useDraft.getState();
  endGesture();
  if (future.length > 0) update({ flow: future[0], past: [...past, flow], future: future.slice(1) });
}

/** Records which flow the disk holds. Edits made since that flow stay unsaved. */
export function markSaved(saved: Flow | undefined): void {
  update({ saved });
}
