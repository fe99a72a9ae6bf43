// Each rename rewrites every true reference in one edit, or throws a `UserError` and changes nothing.
import { phrase, UserError } from '../phrase.ts';
import { BUILTIN_NAMES } from '../python/index.ts';
import { isDict, withKey, type Dict, type Value } from '../python/value.ts';
import { bindingsFieldOf, bindingsOf, hasOwnName, TEMPLATE_KEYS } from './code.ts';
import { freeId, mapNodes, promptPathFor, setFile, setMeta, setNodeMeta, takenPaths } from './edit.ts';
import {
  classOf,
  exitsOf,
  fieldsOf,
  idOf,
  inputsOf,
  labelOf,
  nameOf,
  outputIdOf,
  splitOutputId,
} from './node.ts';
import { classFault, fold, freePath, outputPath, parseOutputPath } from './paths.ts';
import { nameTaken, refuseBadName, renameIn, renameInMeta, type Renaming } from './rename-code.ts';
import { findNode, nodeByKey, outputIdsOf, promptOf, resolveInput } from './resolve.ts';
import type { Flow, FlowNode, NodeKey, NodeName, OutputId } from './types.ts';

function mapTexts(value: Value | undefined, change: (text: string) => string): Value | undefined {
  if (typeof value === 'string') return change(value);
  if (!isDict(value)) return value;
  return new Map(Array.from(value, ([key, item]) => [key, typeof item === 'string' ? change(item) : item]));
}

function renameKey(value: Value | undefined, from: string, to: string): Value | undefined {
  return isDict(value) ? new Map(Array.from(value, ([key, item]) => [key === from ? to : key, item])) : value;
}

/** Gives every path that nodes read, in `input` or as `prompt`, the spelling that `change` returns for it. */
export function mapPaths(flow: Flow, change: (path: string) => string): Flow {
  return mapNodes(flow, (node) => {
    let attributes = withKey(node.attributes, 'input', mapTexts(node.attributes.get('input'), change));
    for (const { name } of fieldsOf(node, 'prompt')) {
      const prompt = attributes.get(name);
      if (typeof prompt === 'string' && !inputsOf(node).has(prompt)) {
        attributes = withKey(attributes, name, change(prompt));
      }
    }
    return attributes;
  });
}

/** Moves a prompt or an input file to a path that is free. */
export function moveFile(flow: Flow, from: string, to: string): Flow {
  const moved = mapPaths(flow, (path) => {
    const input = resolveInput(flow, path);
    return input.kind === 'file' && input.path === from ? to : path;
  });
  return { ...moved, files: renameKey(flow.files, from, to) as Dict };
}

/** Gives nodes a new class or id. Exits, the start and `playgraph.json`'s entries follow. */
function relabel(flow: Flow, nodes: readonly FlowNode[], labels: Dict): Flow {
  const keys = new Set(nodes.map((node) => node.key));
  const withLabels = (dict: Dict): Dict => new Map([...dict, ...labels]);
  const newNames = new Map<NodeName | null | undefined, NodeName>();
  for (const node of nodes) {
    const name = nameOf({ ...node, attributes: withLabels(node.attributes) });
    if (!keys.has(findNode(flow, name)?.key ?? node.key)) throw nameTaken(name);
    // Of two nodes with one name, references mean the first.
    if (findNode(flow, nameOf(node)) === node) newNames.set(nameOf(node), name);
  }
  const relabelled = mapNodes(flow, (node) =>
    exitsOf(node)
      .filter((exit) => newNames.has(exit.target))
      .reduce(
        (attributes, { field }) => withKey(attributes, field, withLabels(attributes.get(field) as Dict)),
        keys.has(node.key) ? withLabels(node.attributes) : node.attributes,
      ),
  );
  const replaced = new Set(newNames.values());
  const entries = [...flow.meta.nodes].filter(([name]) => newNames.has(name) || !replaced.has(name));
  return setMeta(relabelled, {
    start: newNames.get(flow.meta.start) ?? flow.meta.start,
    nodes: new Map(entries.map(([name, meta]) => [newNames.get(name) ?? name, meta])),
  });
}

/** Renames a class where `playgraph.json` uses it as the name of its latest output. */
function renameInGameScope(flow: Flow, from: string, to: string): Flow {
  const nodes = new Map(flow.meta.nodes);
  for (const name of nodes.keys()) {
    const node = findNode(flow, name);
    if (!node || hasOwnName(node, from)) continue;
    nodes.set(name, renameInMeta(flow, node, { from, to, hidden: hasOwnName(node, to) }));
  }
  const { status, rules } = flow.meta;
  return setMeta(flow, {
    nodes,
    status: status && renameIn(status, 'template', { from, to }),
    rules: rules.map((rule) => {
      const expression = renameIn(rule.expression, 'expression', { from, to });
      return expression === rule.expression ? rule : { ...rule, expression };
    }),
  });
}

/** A prompt file made since the game was opened goes on being named after its class. */
function renameNewPrompt(flow: Flow, from: string, to: string): Flow {
  const path = promptPathFor(from);
  if (!flow.files.has(path) || flow.source.has(path)) return flow;
  const others = takenPaths(flow).filter((other) => other !== path);
  return moveFile(flow, path, freePath(promptPathFor(to), others));
}

function refuseBadClass(name: string): void {
  const fault = classFault(name);
  if (fault) throw new UserError(fault);
}

/** Renames a class: all its nodes, the paths that read its output, and its name in `playgraph.json`. */
export function renameClass(flow: Flow, id: OutputId, to: string): Flow {
  const { type, className: from } = splitOutputId(id);
  const nodes = flow.nodes.filter((node) => outputIdOf(node) === id);
  if (nodes.length === 0 || from === to) return flow;
  refuseBadClass(to);
  const others = outputIdsOf(flow).filter((other) => other !== id);
  // Two classes that differ only in case would share one file on Windows and macOS.
  const lookalike = others.find(
    (other) => other !== `${type}/${to}` && fold(other) === fold(`${type}/${to}`),
  );
  if (lookalike) throw nameTaken(splitOutputId(lookalike).className);

  let result = mapPaths(flow, (path) => {
    const input = resolveInput(flow, path);
    return input.kind === 'output' && input.id === id
      ? outputPath(type, to, parseOutputPath(path)?.prefix)
      : path;
  });
  // Where two types have a class of one name, the name means the first.
  const named = outputIdsOf(flow).find((other) => splitOutputId(other).className === from);
  if (named === id) result = renameInGameScope(result, from, to);
  if (type === 'Chat') result = renameNewPrompt(result, from, to);
  const current = nodes.flatMap((node) => nodeByKey(result, node.key) ?? []);
  return relabel(result, current, new Map([['class', to]]));
}

/** Digits are written as a number, as ImaGetCha's ids are. */
function idValue(id: string | number): Value {
  return /^(0|[1-9]\d{0,14})$/.test(String(id)) ? Number(id) : String(id);
}

/**
 * Renames one node. The only node of a class takes the class's readers along; one of several leaves them
 * with the rest. A node that joins a class gets a free id if its own is taken there.
 */
export function renameNode(
  flow: Flow,
  key: NodeKey,
  change: { readonly class?: string; readonly id?: string | number },
): Flow {
  const node = nodeByKey(flow, key);
  if (!node) return flow;
  const className = change.class ?? classOf(node);
  const labels = new Map<string, Value>();
  if (change.id !== undefined && String(change.id) !== idOf(node)) labels.set('id', idValue(change.id));
  if (labels.has('id') && labelOf(labels.get('id')) === undefined) throw new UserError(EMPTY_ID);
  if (className === classOf(node)) return labels.size > 0 ? relabel(flow, [node], labels) : flow;

  refuseBadClass(className);
  if (!labels.has('id') && findNode(flow, `${node.type}/${className}/${idOf(node)}`)) {
    labels.set('id', freeId(flow, node.type, className));
  }
  const alone = flow.nodes.every((other) => other === node || outputIdOf(other) !== outputIdOf(node));
  if (!alone) return relabel(flow, [node], labels.set('class', className));
  return renameClass(labels.size > 0 ? relabel(flow, [node], labels) : flow, outputIdOf(node), className);
}

const EMPTY_ID = phrase("An id can't be empty.", 'id 不能为空。', 'id は空にできません。');

function changeNode(flow: Flow, node: FlowNode, attributes: Dict): Flow {
  return mapNodes(flow, (other) => (other.key === node.key ? attributes : other.attributes));
}

/** Renames in what sees both a node's inputs and its bindings: its expressions, and its entry in `playgraph.json`. */
function renameInNodeScope(flow: Flow, node: FlowNode, attributes: Dict, renaming: Renaming): Flow {
  const rename = (text: string): string => renameIn(text, 'expression', renaming);
  const renamed = fieldsOf(node, 'expression').reduce(
    (dict, { name }) => withKey(dict, name, mapTexts(dict.get(name), rename)),
    attributes,
  );
  return setNodeMeta(changeNode(flow, node, renamed), node.key, renameInMeta(flow, node, renaming));
}

/** A name such as `len` may be taken over only where nothing calls it. */
function refuseHidingBuiltin(node: FlowNode, name: string): void {
  const code = [
    ...bindingsOf(node).values(),
    ...fieldsOf(node, 'expression').map((field) => node.attributes.get(field.name)),
  ];
  if (![...BUILTIN_NAMES].includes(name)) return;
  if (code.some((text) => typeof text === 'string' && text.includes(`${name}(`))) throw nameTaken(name);
}

export function renameInput(flow: Flow, key: NodeKey, from: string, to: string): Flow {
  const node = nodeByKey(flow, key);
  if (!node || from === to || !inputsOf(node).has(from)) return flow;
  refuseBadName(to);
  if (inputsOf(node).has(to)) throw nameTaken(to);
  refuseHidingBuiltin(node, to);
  let attributes = withKey(node.attributes, 'input', renameKey(node.attributes.get('input'), from, to));
  for (const { name } of fieldsOf(node, 'bindings')) {
    const rename = (text: string): string => renameIn(text, 'expression', { from, to });
    attributes = withKey(attributes, name, mapTexts(attributes.get(name), rename));
  }
  for (const { name } of fieldsOf(node, 'prompt')) {
    if (attributes.get(name) === from) attributes = withKey(attributes, name, to);
  }
  if (bindingsOf(node).has(from)) return changeNode(flow, node, attributes);
  return renameInNodeScope(flow, node, attributes, { from, to, hidden: bindingsOf(node).has(to) });
}

function renameOwnBinding(flow: Flow, node: FlowNode, from: string, to: string): Flow {
  const field = bindingsFieldOf(node) ?? '';
  if (bindingsOf(node).has(to)) throw nameTaken(to);
  refuseHidingBuiltin(node, to);
  // The binding would hide an input of its new name from whatever reads that input.
  if (inputsOf(node).has(to)) renameInNodeScope(flow, node, node.attributes, { from: to, to, hidden: true });
  const attributes = withKey(node.attributes, field, renameKey(node.attributes.get(field), from, to));
  return renameInNodeScope(flow, node, attributes, { from, to });
}

/** Renames a binding. A Chat's placeholders follow, and so do the other nodes that fill the same prompt file. */
export function renameBinding(flow: Flow, key: NodeKey, from: string, to: string): Flow {
  const node = nodeByKey(flow, key);
  if (!node || from === to || !bindingsOf(node).has(from)) return flow;
  refuseBadName(to);
  const prompt = node.type === 'Chat' ? promptOf(flow, node) : undefined;
  if (!prompt || 'problem' in prompt) return renameOwnBinding(flow, node, from, to);

  const rename = (text: string): string => renameIn(text, 'template', { from, to });
  const templates = TEMPLATE_KEYS.reduce(
    (dict, name) => withKey(dict, name, mapTexts(dict.get(name), rename)),
    prompt.value,
  );
  if (prompt.file === undefined) {
    return renameOwnBinding(
      flow,
      { ...node, attributes: withKey(node.attributes, 'prompt', templates) },
      from,
      to,
    );
  }
  const result = setFile(flow, prompt.file, templates);
  const sharesPrompt = (other: FlowNode): boolean => {
    const theirs = other.type === 'Chat' && bindingsOf(other).has(from) ? promptOf(flow, other) : undefined;
    return theirs !== undefined && 'file' in theirs && theirs.file === prompt.file;
  };
  const fillers = result === flow ? [node] : flow.nodes.filter(sharesPrompt);
  return fillers.reduce((edited, filler) => renameOwnBinding(edited, filler, from, to), result);
}
