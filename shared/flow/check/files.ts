// Problems of whole files: unreadable ones, and what reading had to pass over.
import { NODE_TYPES } from '../../nodes/index.ts';
import { joinPhrases, phrase, type Phrase } from '../../phrase.ts';
import { parseLooseJson, type JsonNode } from '../../python/json.ts';
import { isDict, isList, type Value } from '../../python/value.ts';
import { groupBy, memoize } from '../memo.ts';
import { GAME_FIELDS, LIST_FIELDS, NODE_FIELDS } from '../meta.ts';
import { nearMatch, suggesting } from '../near.ts';
import { holdsNodes, slotsOf, typeOfEntry } from '../node-file.ts';
import { labelOf, pathsReadBy } from '../node.ts';
import { cleanPath, fold, META_FILE } from '../paths.ts';
import { spellingIn } from '../resolve.ts';
import { sourceOf, type NodeFile } from '../source.ts';
import type { Flow, GameTexts, Problem } from '../types.ts';
import { noneOf } from './attributes.ts';

export const NO_NODES = phrase(
  'The game has no nodes. Add one to start from.',
  '游戏中没有节点。请添加一个作为起点。',
  'ゲームにノードがありません。最初のノードを追加してください。',
);
const NO_TYPE = phrase('Give it a "type".', '请为它填写 "type"。', '"type" を指定してください。');

function strayEntry(entry: Value, position: number): Phrase {
  const labels = isDict(entry) ? ['class', 'id'].flatMap((key) => labelOf(entry.get(key)) ?? []) : [];
  const name = labels.length > 0 ? labels.join('/') : `#${position + 1}`;
  const leftOut = phrase(
    `The entry ${name} is not a node of any known type, so it is left out.`,
    `条目 ${name} 不是任何已知类型的节点，已被略过。`,
    `項目 ${name} は既知の種類のノードではないため、除外されます。`,
  );
  if (!isDict(entry)) return leftOut;
  return joinPhrases([leftOut, entry.has('type') ? noneOf('type', entry.get('type'), NODE_TYPES) : NO_TYPE]);
}

/** As in Python, a key written twice keeps its last value: a second "Chat" list hides the first. */
function repeatedKeys(file: string, text: string, node: JsonNode, depth = 0): Problem[] {
  const members = isDict(node.value) && node.value.size < node.children.length ? node.children : [];
  const hidden = [...groupBy(members, (child) => child.key?.name).values()].flatMap((same) =>
    same.slice(0, -1),
  );
  const own = hidden.slice(0, 10).map(({ key, start }): Problem => {
    const line = text.slice(0, start).split(/\r\n?|\n/).length;
    const message = phrase(
      `The key "${key?.name}" on line ${line} is written again further down, and only the last counts.`,
      `第 ${line} 行的键“${key?.name}”在后面重复出现，只有最后一个有效。`,
      `${line} 行目のキー「${key?.name}」は後でもう一度書かれており、最後のものだけが有効です。`,
    );
    return { severity: 'warning', file, line, message };
  });
  return depth > 3
    ? own
    : [...own, ...node.children.flatMap((child) => repeatedKeys(file, text, child, depth + 1))];
}

function nodeFileProblems(
  { path: file, slots }: NodeFile,
  value: Value | undefined,
  text: string,
): Problem[] {
  const messages = slots.flatMap(({ entries, group }) =>
    entries.flatMap((entry, position) =>
      isDict(entry) && typeOfEntry(entry, group) ? [] : strayEntry(entry, position),
    ),
  );
  const isGrouped = isDict(value) && slots.some((slot) => slot.keys.length > 0);
  for (const [key, item] of isGrouped ? value : []) {
    if (!isList(item) || slots.some((slot) => slot.keys[0] === key) || !holdsNodes('', slotsOf(item)))
      continue;
    const leftOut = phrase(
      `The nodes under "${key}" are left out.`,
      `“${key}”下的节点已被略过。`,
      `「${key}」の下のノードは除外されます。`,
    );
    messages.push(joinPhrases([leftOut, noneOf('type', key, NODE_TYPES)]));
  }
  return [
    ...messages.map((message): Problem => ({ severity: 'error', file, message })),
    ...repeatedKeys(file, text, parseLooseJson(text)),
  ];
}

type Readers = Readonly<Record<string, (value: Value | undefined) => unknown>>;

function ignoredFields(value: Value, readers: Readers, prefix: string): Phrase[] {
  return [...(isDict(value) ? value : [])].flatMap(([key, item]) => {
    const where = prefix + key;
    const ignored = phrase(
      `${where} is not understood, so it is ignored.`,
      `无法理解 ${where}，已忽略。`,
      `${where} は解釈できないため、無視されます。`,
    );
    if (Object.hasOwn(readers, key))
      return item === null || readers[key]?.(item) !== undefined ? [] : ignored;
    const match = nearMatch(
      key,
      Object.keys(readers).filter((name) => isDict(value) && !value.has(name)),
    );
    return match === undefined ? [] : suggesting(ignored, match);
  });
}

function metaProblems(file: string, value: Value): Problem[] {
  const lists = Object.entries(LIST_FIELDS).map(([key, read]): [string, Readers[string]] => [
    key,
    (items) => (isList(items) && items.toArray().every(read)) || undefined,
  ]);
  const readers: Readers = {
    ...GAME_FIELDS,
    ...Object.fromEntries(lists),
    nodes: (item) => isDict(item) || undefined,
  };
  const nodes = isDict(value) ? value.get('nodes') : undefined;
  return [
    ...ignoredFields(value, readers, ''),
    ...[...(isDict(nodes) ? nodes : [])].flatMap(([name, entry]) =>
      ignoredFields(entry, NODE_FIELDS, `nodes["${name}"].`),
    ),
  ].map((message) => ({ severity: 'warning', file, message }));
}

const sourceProblems = memoize((texts: GameTexts): Problem[] => {
  const { nodeFiles, values } = sourceOf(texts);
  const metaFile = spellingIn(texts, META_FILE) ?? META_FILE;
  return [
    ...nodeFiles.flatMap((file) => nodeFileProblems(file, values.get(file.path), texts.get(file.path) ?? '')),
    ...metaProblems(metaFile, values.get(metaFile) ?? null),
  ];
});

export function fileProblems(flow: Flow): Problem[] {
  const unreadable = [...flow.unreadable];
  const read = new Set(
    unreadable.length > 0 ? flow.nodes.flatMap(pathsReadBy).map((path) => fold(cleanPath(path) ?? '')) : [],
  );
  return [
    // A file that a node reads is told on that node.
    ...unreadable
      .filter(([path, { severity }]) => severity === 'error' || !read.has(fold(path)))
      .map(([, problem]) => problem),
    ...sourceProblems(flow.source).filter((problem) => !flow.unreadable.has(problem.file ?? '')),
    ...(flow.nodes.length === 0 && unreadable.length === 0
      ? [{ severity: 'error', message: NO_NODES } as const]
      : []),
  ];
}
