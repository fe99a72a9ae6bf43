// Copied nodes travel as a small game of their own, so that pasting reads them like any other.
import { phrase, UserError } from '../phrase.ts';
import { JsonError, stringifyJson } from '../python/json.ts';
import { isDict, List, sameValue, withKey, type Value } from '../python/value.ts';
import {
  freeId,
  freeName,
  keepingStart,
  mapNodes,
  moveNodes,
  newNodeKey,
  setMeta,
  takenPaths,
} from './edit.ts';
import { MAX_FILE_MEGABYTES } from './limits.ts';
import { groupBy } from './memo.ts';
import { EMPTY_META, writeMeta } from './meta.ts';
import { holdsNodes, slotsOf } from './node-file.ts';
import { classOf, exitsOf, nameOf, outputIdOf, outputModeOf, textEntries } from './node.ts';
import {
  classFault,
  cleanPath,
  fileNamePart,
  fold,
  freePath,
  isSearched,
  META_FILE,
  NODES_FILE,
} from './paths.ts';
import { readFlow, refuseTooManyNodes } from './read.ts';
import { moveFile, renameClass, renameNode } from './rename.ts';
import { filesReadBy, findNode, metaOf, promptOf, spellingIn } from './resolve.ts';
import { parseFile } from './source.ts';
import type { Flow, FlowNode, NodeKey, Point } from './types.ts';
import { withStatedType } from './write.ts';

const MARK = 'playgraph_nodes';
const VERSION = 1;
const ROW_HEIGHT = 104;

/** The nodes as text, with their prompts, input files and entries in `playgraph.json`. */
export function copyNodes(flow: Flow, keys: Iterable<NodeKey>): string {
  const wanted = new Set(keys);
  const nodes = flow.nodes.filter((node) => wanted.has(node.key));
  const meta = { ...EMPTY_META, nodes: new Map(nodes.map((node) => [nameOf(node), metaOf(flow, node)])) };
  const files = new Map<string, Value>();
  for (const path of filesReadBy(flow, nodes)) files.set(path, flow.files.get(path) ?? null);
  files.set(NODES_FILE, List.from<Value>(nodes.map(withStatedType)));
  files.set(META_FILE, writeMeta(meta, new Map(), new Map()));
  const texts = new Map(Array.from(files, ([path, value]) => [path, stringifyJson(value)]));
  return stringifyJson(new Map<string, Value>().set('version', VERSION).set(MARK, texts));
}

/** What `copyNodes` gave, or nodes copied from a game's JSON. Undefined for any other text. */
function readClipboard(text: string): Flow | undefined {
  if (text.length > MAX_FILE_MEGABYTES * 1024 * 1024) return undefined;
  let value: Value;
  try {
    value = parseFile(text);
  } catch (error) {
    if (error instanceof JsonError) return undefined;
    throw error;
  }
  if (!isDict(value) || !value.has(MARK)) {
    return holdsNodes('', slotsOf(value)) ? readFlow(new Map([[NODES_FILE, text]])) : undefined;
  }
  if (value.get('version') !== VERSION) {
    throw new UserError(
      phrase(
        'These nodes were copied in a newer Playgraph. Update this one to paste them.',
        '这些节点是从更新的 Playgraph 复制的。请更新后再粘贴。',
        'これらのノードは新しい Playgraph でコピーされたものです。更新してから貼り付けてください。',
      ),
    );
  }
  const texts = [...textEntries(value.get(MARK))].filter(([path]) => cleanPath(path) === path);
  return readFlow(new Map(texts));
}

/** A Game node that doesn't start its game goes on with the one that its class runs. */
function needsOwnOutput(nodes: readonly FlowNode[]): boolean {
  return nodes.some((node) =>
    node.type === 'Game' ? node.attributes.get('action') === 'start' : outputModeOf(node) !== 'nothing',
  );
}

/** Copies whose names are taken get a class of their own, so that they don't write into the originals' output. */
function withFreeNames(copies: Flow, flow: Flow): Flow {
  let result = copies;
  const taken = new Set([...flow.nodes, ...copies.nodes].map((node) => fold(outputIdOf(node))));
  for (const [id, nodes] of groupBy(copies.nodes, outputIdOf)) {
    const clashing = nodes.filter((node) => findNode(flow, nameOf(node)));
    const [first] = clashing;
    if (!first) continue;
    if (needsOwnOutput(nodes)) {
      const stem = classOf(first).replace(/(?<=.)_\d+$/, '');
      const wanted = classFault(`${stem}_0000`) ? fileNamePart(stem) : stem;
      const className = freeName(wanted, (name) => taken.has(fold(`${first.type}/${name}`)));
      taken.add(fold(`${first.type}/${className}`));
      result = renameClass(result, id, className);
      continue;
    }
    for (const node of clashing) {
      const both = { ...flow, nodes: [...flow.nodes, ...result.nodes] };
      result = renameNode(result, node.key, { id: freeId(both, node.type, classOf(node)) });
    }
  }
  return result;
}

/** An equal file is shared, but for the prompt of a duplicate, which the author is about to change. */
function withFreeFiles(copies: Flow, flow: Flow, duplicates: ReadonlySet<NodeKey>): Flow {
  const ownPrompts = new Set(
    copies.nodes.flatMap((node) => {
      const prompt = node.type === 'Chat' && duplicates.has(node.key) ? promptOf(copies, node) : undefined;
      return prompt && 'file' in prompt ? prompt.file : [];
    }),
  );
  const taken = new Set(takenPaths(flow).map(fold));
  let result = copies;
  for (const [path, value] of copies.files) {
    const shared =
      sameValue(flow.files.get(spellingIn(flow.files, path) ?? path), value) && !ownPrompts.has(path);
    if (shared) result = { ...result, files: withKey(result.files, path, undefined) };
    else if (taken.has(fold(path)) || !isSearched(path)) {
      const wanted = isSearched(path) ? path : `data/${fileNamePart(path)}.json`;
      result = moveFile(result, path, freePath(wanted, [...taken, ...result.files.keys()]));
    }
  }
  return result;
}

function positionsFrom(copies: Flow, at: Point): Point[] {
  const points = copies.nodes.map(
    (node, index) => metaOf(copies, node).position ?? { x: 0, y: index * ROW_HEIGHT },
  );
  const left = Math.min(...points.map(({ x }) => x));
  const top = Math.min(...points.map(({ y }) => y));
  return points.map(({ x, y }) => ({ x: at.x + x - left, y: at.y + y - top }));
}

/** Adds copied nodes with their top left corner at `at`. Text that holds no nodes gives no keys. */
export function pasteNodes(flow: Flow, text: string, at: Point): { flow: Flow; keys: NodeKey[] } {
  const read = readClipboard(text);
  if (!read?.nodes.length) return { flow, keys: [] };
  refuseTooManyNodes(flow.nodes.length + read.nodes.length);
  const duplicates = new Set(
    read.nodes.filter((node) => findNode(flow, nameOf(node))).map((node) => node.key),
  );

  // A link out of the copied set survives a cut and paste, but a duplicate starts unconnected.
  const linked = mapNodes(read, (node) =>
    exitsOf(node)
      .filter(
        ({ target }) =>
          target && !findNode(read, target) && (duplicates.has(node.key) || !findNode(flow, target)),
      )
      .reduce((attributes, { field }) => withKey(attributes, field, null), node.attributes),
  );
  const copies = withFreeFiles(withFreeNames(linked, flow), flow, duplicates);
  const nodes = copies.nodes.map(({ type, attributes }) => ({
    key: newNodeKey(),
    type,
    attributes: withKey(attributes, 'type', undefined),
  }));
  const merged = setMeta(
    { ...flow, nodes: [...flow.nodes, ...nodes], files: new Map([...flow.files, ...copies.files]) },
    {
      nodes: new Map([
        ...flow.meta.nodes,
        ...copies.nodes.map((node) => [nameOf(node), metaOf(copies, node)] as const),
      ]),
    },
  );
  const positions = positionsFrom(copies, at);
  const placed = moveNodes(merged, new Map(nodes.map(({ key }, index) => [key, positions[index] ?? at])));
  return { flow: keepingStart(flow, placed), keys: nodes.map(({ key }) => key) };
}
