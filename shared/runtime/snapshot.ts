import type { NodeName, OutputId } from '../flow/types.ts';
import type { Message, Usage } from '../models/types.ts';
import type { Phrase } from '../phrase.ts';
import { isDict, isList, List, type Dict, type Value } from '../python/value.ts';

/** A running game's rules, by name, and their hidden state. */
export interface GameSlot {
  readonly name: string;
  readonly state: unknown;
}

/** Everything that a run knows between two steps. */
export interface Snapshot {
  readonly seed: number;
  /** How many steps have finished. */
  readonly step: number;
  /** The node that runs next; null at the end. */
  readonly at: NodeName | null;
  /** Each output as its file would hold it. */
  readonly outputs: ReadonlyMap<OutputId, Value>;
  /** Values that stand in for input files, by path: `serve`'s request. */
  readonly inputs: ReadonlyMap<string, Value>;
  /** The output that each game writes, and the game. The last entry moved last. */
  readonly games: ReadonlyMap<OutputId, GameSlot>;
}

/** Where a step's reply or answer came from. */
export type Source = 'model' | 'script' | 'rehearsal' | 'fallback' | 'author' | 'player' | 'auto';

export interface Write {
  readonly to: OutputId;
  readonly value: Value;
  readonly append: boolean;
  /** Entries from `initial`, which the first append goes on from. */
  readonly onto?: List;
}

/** One finished step: what it was given, what it wrote and where it led. */
export interface Step {
  readonly kind: 'step';
  readonly step: number;
  readonly node: NodeName;
  readonly next: NodeName | null;
  /** Absent for a Judgement. */
  readonly write?: Write;
  readonly messages?: readonly Message[];
  /** The model's own words. */
  readonly reply?: string;
  readonly choices?: List;
  /** The index that was chosen; absent for a typed answer. */
  readonly choice?: number;
  /** A Judgement's result. */
  readonly value?: boolean;
  readonly game?: GameSlot;
  readonly source?: Source;
  readonly model?: string;
  /** Of the try that succeeded; failed tries have their own journal entries. */
  readonly usage?: Usage;
  readonly ms?: number;
  readonly warning?: Phrase;
}

/** A change made from outside the flow: by the debugger, by `serve`, or from a save that ImaGetCha left. */
export interface Edit {
  readonly kind: 'edit';
  readonly at?: NodeName | null;
  readonly outputs?: ReadonlyMap<OutputId, Value>;
  readonly inputs?: ReadonlyMap<string, Value>;
}

export const APPENDED_KEY = 'class_output_data';

const NOTHING: List = List.adopt([]);

export function appendedOutput(entries: List = NOTHING): Dict {
  return new Map<string, Value>().set(APPENDED_KEY, entries);
}

/** The entries of an appended output, if it is one. */
export function entriesOf(output: Value | undefined): List | undefined {
  const entries = isDict(output) ? output.get(APPENDED_KEY) : undefined;
  return isList(entries) ? entries : undefined;
}

export function firstSnapshot(seed: number, at: NodeName): Snapshot {
  return { seed, step: 0, at, outputs: new Map(), inputs: new Map(), games: new Map() };
}

export function applyStep(before: Snapshot, step: Step): Snapshot {
  let { outputs, games } = before;
  if (step.write) {
    const { to, value, append, onto } = step.write;
    const earlier = onto ?? entriesOf(outputs.get(to)) ?? NOTHING;
    const written = append ? appendedOutput(earlier.append(value)) : value;
    outputs = new Map(outputs).set(to, written);
    if (step.game) games = new Map([...games].filter(([id]) => id !== to)).set(to, step.game);
  }
  return { seed: before.seed, step: step.step, at: step.next, outputs, inputs: before.inputs, games };
}

export function applyEdit(before: Snapshot, edit: Edit): Snapshot {
  return {
    ...before,
    at: edit.at === undefined ? before.at : edit.at,
    outputs: new Map([...before.outputs, ...(edit.outputs ?? [])]),
    inputs: new Map([...before.inputs, ...(edit.inputs ?? [])]),
  };
}

/** The game that moved last. */
export function latestGame(snapshot: Snapshot): GameSlot | undefined {
  let latest: GameSlot | undefined;
  for (const game of snapshot.games.values()) latest = game;
  return latest;
}
