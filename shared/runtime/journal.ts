import type { NodeName } from '../flow/types.ts';
import type { Phrase } from '../phrase.ts';
import { stringifyJson } from '../python/json.ts';
import type { Value } from '../python/value.ts';
import type { Try } from './ask-model.ts';
import type { Outcome } from './driver.ts';
import type { Edit, Snapshot, Step } from './snapshot.ts';
import { patchBetween } from './state-patch.ts';
import type { Failure } from './step-error.ts';

export const JOURNAL_VERSION = 1;

/** A journal's first line. */
export interface Header {
  readonly kind: 'run';
  readonly version: number;
  readonly seed: number;
  readonly start: NodeName;
  /** Set when `start` was named for this run, whatever the game's own start. */
  readonly chosenStart?: true;
  /** An ISO date and time. */
  readonly created: string;
  /** The run that this one was forked from, and how many steps they share. */
  readonly parent?: { readonly run: string; readonly step: number };
  /** Set for a run that a `serve` player made. */
  readonly player?: string;
}

/** The game's files that changed since the last revision; null for one that was removed. */
export interface Revision {
  readonly kind: 'flow';
  readonly files: readonly (readonly [path: string, text: string | null])[];
}

/** Why the driver last let go of the run. */
export interface Halt {
  readonly kind: 'halt';
  /** How many steps had finished. */
  readonly step: number;
  readonly status: Outcome['status'];
  readonly reason?: Phrase;
  readonly failure?: Failure;
}

export type Entry = Revision | Step | Try | Edit | Halt;

export function newHeader(
  seed: number,
  start: NodeName,
  more: Pick<Header, 'chosenStart' | 'parent' | 'player'> = {},
): Header {
  return { kind: 'run', version: JOURNAL_VERSION, seed, start, created: new Date().toISOString(), ...more };
}

export function haltOf(outcome: Outcome): Halt {
  return {
    kind: 'halt',
    step: outcome.snapshot.step,
    status: outcome.status,
    reason: 'reason' in outcome ? outcome.reason : undefined,
    failure: outcome.status === 'failed' ? outcome.error.failure : undefined,
  };
}

const COMPACT = { compact: true };

/** Values go through our own codec, which keeps `1.0` and long integers. */
function member(name: string, value: Value | undefined): string {
  return value === undefined ? '' : `,"${name}":${stringifyJson(value, COMPACT)}`;
}

function plainMember(name: string, data: unknown): string {
  return data === undefined ? '' : `,"${name}":${JSON.stringify(data)}`;
}

function encodeStep(step: Step, before: Snapshot): string {
  const { write, game } = step;
  const patch = game && write && patchBetween(before.games.get(write.to)?.state, game.state);
  return (
    `{"kind":"step","step":${step.step}` +
    member('node', step.node) +
    member('next', step.next) +
    member('value', step.value) +
    member('choices', step.choices) +
    member('choice', step.choice) +
    plainMember('messages', step.messages) +
    member('reply', step.reply) +
    member('to', write?.to) +
    member('append', write?.append || undefined) +
    member('onto', write?.onto) +
    member('output', write?.value) +
    plainMember('game', game && { name: game.name, patch }) +
    member('source', step.source) +
    member('model', step.model) +
    plainMember('usage', step.usage) +
    plainMember('ms', step.ms) +
    plainMember('warning', step.warning) +
    '}'
  );
}

export function encodeEdit({ at, outputs, inputs }: Edit): string {
  return `{"kind":"edit"${member('at', at)}${member('outputs', outputs)}${member('inputs', inputs)}}`;
}

/** One line, without its line end. A game's state is stored as its change since `before`. */
export function encodeEntry(entry: Entry, before: Snapshot): string {
  if (entry.kind === 'step') return encodeStep(entry, before);
  return entry.kind === 'edit' ? encodeEdit(entry) : JSON.stringify(entry);
}

export function encodeHeader(header: Header): string {
  return JSON.stringify(header);
}
