// A game written afresh: strict JSON, usual spellings, and only the files that it refers to.
import { isDict, List, withKey, type Dict, type Value } from '../../python/value.ts';
import { mapNodes } from '../edit.ts';
import { groupBy } from '../memo.ts';
import { META_VERSION, writeMeta } from '../meta.ts';
import { classOf, exitsOf, idOf, linkTo, splitOutputId } from '../node.ts';
import { newFileText } from '../patch.ts';
import {
  fileNamePart,
  fold,
  freePath,
  META_FILE,
  NODES_FILE,
  outputPath,
  parseOutputPath,
} from '../paths.ts';
import { mapPaths } from '../rename.ts';
import { filesReadBy, findNode, resolveInput } from '../resolve.ts';
import type { Flow, FlowNode, Meta } from '../types.ts';
import { withStatedType } from '../write.ts';

export const LAYOUTS = ['by-type', 'list', 'file-per-type', 'file-per-node'] as const;
export type Layout = (typeof LAYOUTS)[number];

/** Paths and links exactly as their targets are spelled, for a reader that forgives nothing. */
function withUsualSpelling(flow: Flow): Flow {
  const withPaths = mapPaths(flow, (path) => {
    const input = resolveInput(flow, path);
    if (input.kind !== 'output') return input.kind === 'file' ? input.path : path;
    const { type, className } = splitOutputId(input.id);
    return outputPath(type, className, parseOutputPath(path)?.prefix);
  });
  return mapNodes(withPaths, (node) =>
    exitsOf(node).reduce((attributes, { field, target }) => {
      const link = attributes.get(field);
      const found = target ? findNode(flow, target) : undefined;
      if (found && isDict(link)) return withKey(attributes, field, new Map([...link, ...linkTo(found)]));
      return target === null ? withKey(attributes, field, null) : attributes;
    }, node.attributes),
  );
}

function grouped(nodes: readonly FlowNode[]): [string, Value][] {
  return Array.from(
    groupBy(nodes, (node) => node.type),
    ([type, group]) => [
      type,
      List.from<Value>(group.map((node) => withKey(node.attributes, 'type', undefined))),
    ],
  );
}

function nodeFiles(nodes: readonly FlowNode[], layout: Layout): [string, Value][] {
  switch (layout) {
    case 'by-type':
      return [[NODES_FILE, new Map(grouped(nodes))]];
    case 'list':
      return [[NODES_FILE, List.from<Value>(nodes.map(withStatedType))]];
    case 'file-per-type':
      return grouped(nodes).map((group) => [`modules/${group[0]}.json`, new Map([group])]);
    case 'file-per-node':
      return nodes.map((node) => {
        const name = [node.type, classOf(node), idOf(node)].map(fileNamePart).join('_');
        return [`modules/${name}.json`, withStatedType(node)];
      });
  }
}

export function layOut(flow: Flow, layout: Layout): Map<string, string> {
  const texts = new Map<string, string>();
  for (const path of filesReadBy(flow)) texts.set(path, newFileText(flow.files.get(path) ?? null));
  const taken = new Set([...texts.keys()].map(fold));
  for (const [wanted, value] of nodeFiles(withUsualSpelling(flow).nodes, layout)) {
    const path = taken.has(fold(wanted)) ? freePath(wanted, taken) : wanted;
    taken.add(fold(path));
    texts.set(path, newFileText(value));
  }
  return texts;
}

export function withMetaFile(texts: Map<string, string>, meta: Meta): Map<string, string> {
  const empty: Dict = new Map([['version', META_VERSION]]);
  return new Map(texts).set(META_FILE, newFileText(writeMeta(meta, empty, new Map())));
}
