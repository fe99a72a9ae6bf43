// What is known of a name's value before a run, and what follows for the keys that are taken out of it.
import { phrase, type Phrase } from '../../phrase.ts';
import { typeName } from '../../python/index.ts';
import { isDict, isList, type Value } from '../../python/value.ts';
import { APPENDED_KEY } from '../../runtime/snapshot.ts';
import { memoize } from '../memo.ts';
import { nearMatch, suggesting } from '../near.ts';
import { outputModeOf } from '../node.ts';
import type { FlowNode, OutputId } from '../types.ts';
import type { Key } from './lookups.ts';
import { listed } from './problem.ts';

/** `open` is an output that has a value from the start, or more than one shape. */
export type OutputShape = 'appended' | 'overwritten' | 'open';

export type Known =
  | { readonly kind: 'fixed'; readonly value: Value; readonly file: string }
  | { readonly kind: 'output'; readonly id: OutputId; readonly shape: OutputShape }
  | { readonly kind: 'unknown' };

export type Names = ReadonlyMap<string, Known>;

export const UNKNOWN: Known = { kind: 'unknown' };

export function fixedValue(known: Known | undefined): Value | undefined {
  return known?.kind === 'fixed' ? known.value : undefined;
}

export const shapeOf: (writers: readonly FlowNode[]) => OutputShape = memoize((writers) => {
  const modes = new Set(writers.map(outputModeOf));
  const hasInitial = writers.some((node) => node.type === 'Data' && node.attributes.has('initial'));
  if (hasInitial || modes.size !== 1 || modes.has('unknown')) return 'open';
  return modes.has('append') ? 'appended' : 'overwritten';
});

export interface Miss {
  readonly key: Key;
  readonly message: Phrase;
  /** Only likely: a model may reply with anything. */
  readonly doubtful?: boolean;
}

function child(value: Value, key: Key['key']): Value | undefined {
  if (typeof key === 'string') return isDict(value) ? value.get(key) : undefined;
  if (typeof value === 'string') return [...value].at(key);
  return isList(value) ? value.at(key) : undefined;
}

function missingFrom(file: string, container: Value, key: Key['key']): Phrase {
  const shown = JSON.stringify(key);
  if (isDict(container)) {
    const keys = listed(container.keys());
    return suggesting(
      phrase(
        `${file} has no key ${shown} there.`,
        `${file} 的这个位置没有键 ${shown}。`,
        `${file} のその位置にキー ${shown} はありません。`,
      ),
      typeof key === 'number' && container.has(String(key))
        ? `'${key}'`
        : nearMatch(String(key), container.keys()),
      container.size > 0
        ? phrase(`The keys are ${keys}.`, `现有的键：${keys}。`, `あるキーは ${keys} です。`)
        : undefined,
    );
  }
  const type = isList(container) ? `list (${container.length})` : typeName(container);
  return phrase(
    `${file} has a ${type} there, which has no item ${shown}.`,
    `${file} 的这个位置是 ${type}，其中没有 ${shown}。`,
    `${file} のその位置は ${type} で、${shown} はありません。`,
  );
}

function outputMiss(id: OutputId, shape: OutputShape, [first, second]: readonly Key[]): Miss | undefined {
  const wrong = first?.key === APPENDED_KEY ? (typeof second?.key === 'string' ? second : undefined) : first;
  if (shape === 'appended' && wrong) {
    const latest = `['${APPENDED_KEY}'][-1]`;
    const message = phrase(
      `${id} appends, so its output is a list under "${APPENDED_KEY}" and has no ${JSON.stringify(wrong.key)}. Its latest entry is ${latest}.`,
      `${id} 是追加输出，内容是 "${APPENDED_KEY}" 下的列表，没有 ${JSON.stringify(wrong.key)}。最新一项是 ${latest}。`,
      `${id} は追記するため、出力は "${APPENDED_KEY}" の下のリストで、${JSON.stringify(wrong.key)} はありません。最新の項目は ${latest} です。`,
    );
    return { key: wrong, message };
  }
  if (shape !== 'overwritten' || first?.key !== APPENDED_KEY || id.startsWith('Data/')) return undefined;
  const message = phrase(
    `${id} overwrites its output, so there is no "${APPENDED_KEY}" in it. Read it directly, or let ${id} append.`,
    `${id} 是覆盖输出，其中没有 "${APPENDED_KEY}"。请直接读取，或把 ${id} 改为追加。`,
    `${id} は出力を上書きするため、"${APPENDED_KEY}" はありません。直接読むか、${id} を追記にしてください。`,
  );
  return { key: first, message, doubtful: true };
}

/** What is known of the part that `keys` lead to, or the first key that isn't there. */
export function follow(known: Known, keys: readonly Key[]): Known | Miss {
  if (keys.length === 0) return known;
  if (known.kind === 'output') return outputMiss(known.id, known.shape, keys) ?? UNKNOWN;
  if (known.kind !== 'fixed') return UNKNOWN;
  let { value } = known;
  for (const key of keys) {
    const next = child(value, key.key);
    if (next === undefined) return { key, message: missingFrom(known.file, value, key.key) };
    value = next;
  }
  return { ...known, value };
}

/** Whether taking these keys fails until the output has been written. */
export function needsWrite(shape: OutputShape, keys: readonly Key[]): boolean {
  if (shape !== 'appended') return shape === 'overwritten';
  return keys[0]?.key === APPENDED_KEY && typeof keys[1]?.key === 'number';
}
