// `playgraph.json`, to and from its value. Whatever isn't understood is left where it stands.
import { phrase, type Phrase } from '../phrase.ts';
import { fromPlain } from '../python/plain.ts';
import { Float, isDict, isList, List, sameValue, type Dict, type Value } from '../python/value.ts';
import { memoize } from './memo.ts';
import { labelOf, typeNamed } from './node.ts';
import type { Annotation, Meta, NodeMeta, NodeName, Point, Rule } from './types.ts';

export const META_VERSION = 1;
export const EMPTY_META: Meta = { nodes: new Map(), notes: [], groups: [], rules: [] };

/** Gives undefined for a value of the wrong shape. */
type Reader<Result> = (value: Value | undefined) => Result | undefined;
type Readers<Shape> = { readonly [Key in keyof Shape]-?: Reader<Shape[Key]> };

const text: Reader<string> = (value) => (typeof value === 'string' ? value : undefined);

const number: Reader<number> = (value) => {
  const plain = value instanceof Float ? value.value : value;
  return typeof plain === 'number' && Number.isFinite(plain) ? plain : undefined;
};

function withUsualType(name: string): NodeName {
  return name.replace(/^[^/]+/, (type) => typeNamed(type) ?? type);
}

const nodeName: Reader<NodeName> = (value) => {
  if (!isDict(value)) return typeof value === 'string' ? withUsualType(value) : undefined;
  const parts = ['type', 'class', 'id'].map((key) => labelOf(value.get(key)));
  return parts.includes(undefined) ? undefined : withUsualType(parts.join('/'));
};

function record<Shape>(readers: Readers<Shape>, required: readonly (keyof Shape)[] = []): Reader<Shape> {
  return (value) => {
    if (!isDict(value)) return undefined;
    const result: Partial<Shape> = {};
    for (const key of Object.keys(readers) as (keyof Shape & string)[]) {
      const field = readers[key](value.get(key));
      if (field !== undefined) result[key] = field;
    }
    return required.every((key) => key in result) ? (result as Shape) : undefined;
  };
}

export const NODE_FIELDS: Readers<NodeMeta> = {
  position: record<Point>({ x: number, y: number }, ['x', 'y']),
  show: text,
  question: text,
  label: text,
  samples: (value) => (isList(value) ? value.toArray() : undefined),
  rehearsal: text,
  fallback: text,
  model: text,
  temperature: number,
};
export const GAME_FIELDS = { start: nodeName, title: text, intro: text, status: text };
const readNodeMeta = record<NodeMeta>(NODE_FIELDS);
const readAnnotation = record<Annotation>(
  { id: labelOf, text, x: number, y: number, width: number, height: number },
  ['id', 'text', 'x', 'y', 'width', 'height'],
);
const readRule = record<Rule>(
  {
    expression: text,
    when: (value = 'always') => (value === 'always' || value === 'end' ? value : undefined),
  },
  ['expression', 'when'],
);
export const LIST_FIELDS = { notes: readAnnotation, groups: readAnnotation, rules: readRule };

function itemsOf(value: Value | undefined): Value[] {
  return isList(value) ? value.toArray() : [];
}

function dictOf(value: Value | undefined): Dict {
  return isDict(value) ? value : new Map();
}

/** Why this value can't be taken as `playgraph.json`, if it can't. */
export function metaRefusal(value: Value): Phrase | undefined {
  const version = isDict(value) ? number(value.get('version') ?? META_VERSION) : undefined;
  if (version === undefined) {
    return phrase(
      'it must hold an object whose "version" is a number.',
      '它必须是一个对象，且 "version" 为数字。',
      '"version" が数値であるオブジェクトでなければなりません。',
    );
  }
  if (version <= META_VERSION) return undefined;
  return phrase(
    `it has format version ${version}, from a newer Playgraph, and this one knows version ${META_VERSION}. Update Playgraph.`,
    `它的格式版本是 ${version}，来自更新的 Playgraph，而当前只支持版本 ${META_VERSION}。请更新 Playgraph。`,
    `新しい Playgraph の形式（バージョン ${version}）です。対応しているのはバージョン ${META_VERSION} までです。Playgraph を更新してください。`,
  );
}

export const readMeta: (file: Dict) => Meta = memoize((file) => ({
  ...record(GAME_FIELDS)(file),
  nodes: new Map(
    Array.from(dictOf(file.get('nodes')), ([name, entry]) => [
      withUsualType(name),
      readNodeMeta(entry) ?? {},
    ]),
  ),
  notes: itemsOf(file.get('notes')).flatMap((item) => readAnnotation(item) ?? []),
  groups: itemsOf(file.get('groups')).flatMap((item) => readAnnotation(item) ?? []),
  rules: itemsOf(file.get('rules')).flatMap((item) => readRule(item) ?? []),
}));

function encode(field: unknown): Value | undefined {
  return field === undefined ? undefined : fromPlain(field);
}

/** The written object with only the fields changed that differ between the two readings. */
function merge(written: Dict, before: object, after: object): Dict {
  const result = new Map(written);
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [old, now] = [before, after].map((record) => (record as Record<string, unknown>)[key]);
    if (old === now || sameValue(encode(old), encode(now))) continue;
    const inner = written.get(key);
    if (now === undefined) result.delete(key);
    else if (key === 'position' && old && isDict(inner)) result.set(key, merge(inner, old, now as Point));
    else result.set(key, fromPlain(now));
  }
  return result;
}

function mergeList<Item extends Annotation | Rule>(
  written: Value | undefined,
  read: Reader<Item>,
  items: readonly Item[],
): Value {
  const old = itemsOf(written).map((value) => ({ value, item: read(value) }));
  const identity = (item: Annotation | Rule): string => ('id' in item ? item.id : item.expression);
  const kept = new Set(items.map(identity));
  const merged = items.map((item, index) => {
    const same = old.find((entry) => entry.item && identity(entry.item) === identity(item));
    const there = old[index];
    const edited = there?.item && !('id' in item) && !kept.has(identity(there.item)) ? there : undefined;
    const match = same ?? edited;
    return merge(dictOf(match?.value), match?.item ?? {}, item);
  });
  return List.from<Value>([...merged, ...old.filter((entry) => !entry.item).map((entry) => entry.value)]);
}

function mergeNodes(
  written: Dict,
  before: Meta,
  after: Meta,
  newNames: ReadonlyMap<NodeName, NodeName>,
): Dict {
  const result = new Map<string, Value>();
  const done = new Set<NodeName>();
  const renamedTo = new Set(newNames.values());
  for (const [spelled, entry] of written) {
    const oldName = withUsualType(spelled);
    const name = newNames.get(oldName) ?? oldName;
    const [old, now] = [before.nodes.get(oldName), after.nodes.get(name)];
    if (!now || (name === oldName && renamedTo.has(name))) continue;
    result.set(name === oldName ? spelled : name, old === now ? entry : merge(dictOf(entry), old ?? {}, now));
    done.add(name);
  }
  for (const [name, now] of after.nodes) {
    const entry = done.has(name) ? undefined : merge(new Map(), {}, now);
    if (entry?.size) result.set(name, entry);
  }
  return result;
}

/** The value of `playgraph.json` for `meta`, given the file as read and what its nodes have been renamed to. */
export function writeMeta(meta: Meta, written: Dict, newNames: ReadonlyMap<NodeName, NodeName>): Dict {
  const before = readMeta(written);
  const scalars = ({ title, intro, start, status }: Meta): object => ({ title, intro, start, status });
  const result = new Map(merge(written, scalars(before), scalars(meta)));
  if (meta.nodes !== before.nodes) {
    const oldNodes = dictOf(written.get('nodes'));
    const nodes = mergeNodes(oldNodes, before, meta, newNames);
    if (!sameValue(nodes, oldNodes)) result.set('nodes', nodes);
  }
  for (const key of ['notes', 'groups', 'rules'] as const) {
    if (sameValue(encode(meta[key]), encode(before[key]))) continue;
    result.set(key, mergeList<Annotation | Rule>(written.get(key), LIST_FIELDS[key], meta[key]));
  }
  return result;
}
