// What a game's texts hold, worked out once: reading starts from it, and saving and checks look back at it.
import { joinPhrases, phrase, type Phrase } from '../phrase.ts';
import { JsonError, parseJson, parseLooseJson } from '../python/json.ts';
import { isDict, type Value } from '../python/value.ts';
import { memoize } from './memo.ts';
import { holdsNodes, slotsOf, typeOfEntry, type Slot } from './node-file.ts';
import { nameOf, pathsReadBy } from './node.ts';
import { cleanPath, fold, isSearched, NODES_FILE } from './paths.ts';
import { spellingIn } from './resolve.ts';
import type { FlowNode, GameTexts, NodeKey } from './types.ts';

export interface NodeFile {
  readonly path: string;
  readonly slots: readonly Slot[];
  readonly nodes: readonly FlowNode[];
}

export interface Source {
  readonly values: ReadonlyMap<string, Value>;
  readonly broken: ReadonlyMap<string, JsonError>;
  readonly nodeFiles: readonly NodeFile[];
  /** The nodes as they were read. */
  readonly nodes: ReadonlyMap<NodeKey, FlowNode>;
}

const FENCED = phrase(
  'The JSON is inside a Markdown code fence. Remove the lines with ``` around it.',
  'JSON 被包在 Markdown 代码块里。请删除前后带有 ``` 的行。',
  'JSON が Markdown のコードブロックに入っています。前後の ``` の行を削除してください。',
);

/** A file's value, however loosely it is spelled. Throws a `JsonError`. */
export function parseFile(text: string): Value {
  try {
    return parseJson(text);
  } catch {
    if (text.trimStart().startsWith('```')) throw new JsonError(FENCED, text, text.indexOf('`'));
    return parseLooseJson(text).value;
  }
}

export function cannotRead(path: string, cause: Phrase): Phrase {
  return joinPhrases([
    phrase(`${path} can't be read:`, `无法读取 ${path}：`, `${path} を読み込めません:`),
    cause,
  ]);
}

/** `modules.json`, then by name with numbers in order, so that "the first node" is the same everywhere. */
function sortKey(path: string): string {
  return fold(path) === NODES_FILE ? '' : fold(path).replace(/\d+/g, (digits) => digits.padStart(12, '0'));
}

/** Made from the name, so that selection and breakpoints outlive a reload. */
function keyFor(node: FlowNode, uses: Map<string, number>): NodeKey {
  let hash = 0x811c9dc5;
  for (const character of nameOf(node)) hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193);
  const key = `n${(hash >>> 0).toString(36)}`;
  const count = (uses.get(key) ?? 0) + 1;
  uses.set(key, count);
  return count === 1 ? key : `${key}-${count}`;
}

function nodesIn(file: string, slots: readonly Slot[]): FlowNode[] {
  return slots.flatMap(({ entries, group }) =>
    entries.filter(isDict).flatMap((attributes) => {
      const type = typeOfEntry(attributes, group);
      return type ? { key: '', type, attributes, file } : [];
    }),
  );
}

/** Drops the files that nodes read: they are data, whatever they look like. */
function withoutInputs(candidates: readonly NodeFile[], texts: GameTexts): NodeFile[] {
  const readBy = (file: NodeFile): string[] =>
    file.nodes
      .flatMap(pathsReadBy)
      .flatMap((path) => spellingIn(texts, cleanPath(path) ?? '') ?? [])
      .filter((path) => path !== file.path);
  const read = new Set(candidates.flatMap(readBy));
  const kept = new Set<NodeFile>();
  const data = new Set<string>();
  // Files that nothing reads go first, so that only real nodes can turn a file into data.
  for (const isRead of [false, true]) {
    for (const file of candidates) {
      if (read.has(file.path) !== isRead || data.has(file.path)) continue;
      kept.add(file);
      for (const path of readBy(file)) data.add(path);
    }
  }
  return candidates.filter((file) => kept.has(file));
}

export const sourceOf: (texts: GameTexts) => Source = memoize((texts) => {
  const values = new Map<string, Value>();
  const broken = new Map<string, JsonError>();
  const candidates: NodeFile[] = [];
  const sorted = Array.from(texts, ([path, text]) => ({ path, text, order: `${sortKey(path)}\0${path}` }));
  for (const { path, text } of sorted.sort((a, b) => (a.order < b.order ? -1 : 1))) {
    try {
      const value = parseFile(text);
      values.set(path, value);
      const slots = isSearched(path) ? slotsOf(value) : undefined;
      if (slots && holdsNodes(path, slots)) candidates.push({ path, slots, nodes: nodesIn(path, slots) });
    } catch (error) {
      if (!(error instanceof JsonError)) throw error;
      broken.set(path, error);
    }
  }
  const uses = new Map<string, number>();
  const nodeFiles = withoutInputs(candidates, texts).map((file) => ({
    ...file,
    nodes: file.nodes.map((node) => ({ ...node, key: keyFor(node, uses) })),
  }));
  const nodes = new Map(nodeFiles.flatMap((file) => file.nodes.map((node) => [node.key, node] as const)));
  return { values, broken, nodeFiles, nodes };
});
