import { bindingsFieldOf, bindingsOf } from '../flow/code.ts';
import { freeName, setAttribute, setFile, setNodeMeta } from '../flow/edit.ts';
import { fieldsOf, inputsOf, outputModeOf, textEntries } from '../flow/node.ts';
import { metaOf, nodeByKey, outputPaths, promptOf, resolveInput, writersOf } from '../flow/resolve.ts';
import type { Flow, FlowNode, NodeKey } from '../flow/types.ts';
import { freeNames, templateFields } from '../python/analysis.ts';
import { PyError } from '../python/error.ts';
import { isDict, withKey, type Dict, type Value } from '../python/value.ts';
import { LOOP_NAMES, sourceLabel, type Pick, type Source } from './model.ts';
import { nameFrom, pickName, sourceName } from './names.ts';
import { readOperand, type SourceOf } from './read.ts';
import { writePick, type Namer } from './write.ts';

/** Where on a node an expression is kept. */
export type Slot =
  | { readonly in: 'attributes' | 'bindings'; readonly name: string }
  | { readonly in: 'meta'; readonly name: 'rehearsal' | 'fallback' };

const EMPTY: Dict = new Map();

/** An attribute that should be an object, or an empty one. */
export function dictAttribute(node: FlowNode, name: string | undefined): Dict {
  const value = name === undefined ? undefined : node.attributes.get(name);
  return isDict(value) ? value : EMPTY;
}

/** Sets or removes one entry of an attribute such as `input`. */
export function setEntry(flow: Flow, key: NodeKey, field: string, name: string, value?: Value): Flow {
  const node = nodeByKey(flow, key);
  return node ? setAttribute(flow, key, field, withKey(dictAttribute(node, field), name, value)) : flow;
}

export function slotValue(flow: Flow, node: FlowNode, slot: Slot): Value | undefined {
  if (slot.in === 'meta') return metaOf(flow, node)[slot.name];
  return (slot.in === 'bindings' ? dictAttribute(node, bindingsFieldOf(node)) : node.attributes).get(
    slot.name,
  );
}

export function setSlot(flow: Flow, key: NodeKey, slot: Slot, text: string | undefined): Flow {
  if (slot.in === 'meta') return setNodeMeta(flow, key, { [slot.name]: text || undefined });
  if (slot.in === 'attributes') return setAttribute(flow, key, slot.name, text);
  const node = nodeByKey(flow, key);
  const field = node && bindingsFieldOf(node);
  return field ? setEntry(flow, key, field, slot.name, text) : flow;
}

export function sourceAt(flow: Flow, path: string): Source | undefined {
  const input = resolveInput(flow, path);
  if (input.kind === 'output') return input;
  return input.kind === 'file' ? { kind: 'file', path: input.path } : undefined;
}

export function pathOf(flow: Flow, source: Source): string {
  return source.kind === 'file' ? source.path : (outputPaths(flow, source.id)[0] ?? '');
}

export function isAppended(flow: Flow, source: Source): boolean {
  return (
    source.kind === 'output' && writersOf(flow, source.id).some((node) => outputModeOf(node) === 'append')
  );
}

/** The inputs that an expression sees: outside the bindings, a binding hides an input of its name. */
export function sourcesAt(flow: Flow, node: FlowNode, slot: Slot): SourceOf {
  return (name) => {
    const path = inputsOf(node).get(name);
    const binding = slot.in === 'bindings' ? undefined : bindingsOf(node).get(name);
    const hidden = (binding !== undefined && binding !== name) || LOOP_NAMES.includes(name);
    return path === undefined || hidden ? undefined : sourceAt(flow, path);
  };
}

/** A history is not named after its class, which in `show` and `question` should go on meaning the latest entry. */
function inputNameFor(flow: Flow, source: Source): string {
  return nameFrom(sourceName(source) + (isAppended(flow, source) ? '_log' : ''));
}

/** Adds an input for a source under a free name. */
export function addInput(
  flow: Flow,
  node: FlowNode,
  source: Source,
  wanted = inputNameFor(flow, source),
): { flow: Flow; name: string } {
  const name = freeName(
    wanted,
    (each) => dictAttribute(node, 'input').has(each) || bindingsOf(node).has(each),
  );
  return { flow: setEntry(flow, node.key, 'input', name, pathOf(flow, source)), name };
}

/** The names that a node uses anywhere, or undefined if some of its code can't be read. */
export function namesInUse(flow: Flow, node: FlowNode): Set<string> | undefined {
  const { show, question, rehearsal, fallback } = metaOf(flow, node);
  const attributes = textEntries(node.attributes);
  const expressions = [
    ...fieldsOf(node, 'expression').map(({ name }) => attributes.get(name)),
    ...bindingsOf(node).values(),
    rehearsal,
    fallback,
  ];
  try {
    const uses = [
      ...expressions.flatMap((text) => (text?.trim() ? freeNames(text) : [])),
      ...[show, question].flatMap((text) => templateFields(text ?? '')),
    ];
    return new Set([...uses.map(({ name }) => name), attributes.get('prompt') ?? '']);
  } catch (error) {
    if (error instanceof PyError) return undefined;
    throw error;
  }
}

/** Removes the inputs that an edit has left with no use. */
export function dropSpentInputs(before: Flow, after: Flow, key: NodeKey): Flow {
  const [used, stillUsed] = [before, after].map((flow) => {
    const node = nodeByKey(flow, key);
    return node && namesInUse(flow, node);
  });
  if (!used || !stillUsed) return after;
  const inputs = inputsOf(nodeByKey(after, key) as FlowNode);
  return [...used]
    .filter((name) => inputs.has(name) && !stillUsed.has(name))
    .reduce((flow, name) => setEntry(flow, key, 'input', name), after);
}

/** Writes an expression (or removes it), adds the inputs that it needs, and drops those that only the old one used. */
export function wire(
  flow: Flow,
  key: NodeKey,
  slot: Slot,
  write: (nameOf: Namer) => string | undefined,
): Flow {
  if (!nodeByKey(flow, key)) return flow;
  let result = flow;
  const text = write((source) => {
    const node = nodeByKey(result, key) as FlowNode;
    const sourceOf = sourcesAt(result, node, slot);
    const known = [...inputsOf(node).keys()].find((name) => {
      const other = sourceOf(name);
      return other && sourceLabel(other) === sourceLabel(source);
    });
    if (known !== undefined) return known;
    const added = addInput(result, node, source);
    result = added.flow;
    return added.name;
  });
  return dropSpentInputs(flow, setSlot(result, key, slot, text), key);
}

/** The nodes that fill the same prompt file as this one, itself included. */
export function sharingPrompt(flow: Flow, node: FlowNode): FlowNode[] {
  const fileOf = (each: FlowNode): string | undefined => {
    const prompt = each.type === 'Chat' ? promptOf(flow, each) : undefined;
    return prompt && 'value' in prompt ? prompt.file : undefined;
  };
  const file = fileOf(node);
  return file === undefined ? [node] : flow.nodes.filter((each) => fileOf(each) === file);
}

/** Changes a Chat's prompt, in its file or in the node, wherever it is. */
export function changePrompt(flow: Flow, key: NodeKey, change: (prompt: Dict) => Dict): Flow {
  const node = nodeByKey(flow, key);
  const prompt = node && promptOf(flow, node);
  if (!prompt || !('value' in prompt)) return flow;
  const changed = change(prompt.value);
  return prompt.file === undefined
    ? setAttribute(flow, key, 'prompt', changed)
    : setFile(flow, prompt.file, changed);
}

/** A binding that already holds this pick, else a free name for it. */
export function bindingNameFor(flow: Flow, node: FlowNode, pick: Pick): string {
  const spell = (each: Pick): string => writePick(each, sourceLabel);
  const sourceOf = sourcesAt(flow, node, { in: 'bindings', name: '' });
  for (const [name, text] of bindingsOf(node)) {
    const held = readOperand(text, sourceOf);
    if (held?.kind === 'pick' && spell(held) === spell(pick)) return name;
  }
  const whole = pick.path.length === 0 && !pick.entries;
  const nodes = sharingPrompt(flow, node);
  return freeName(pickName(pick), (name) =>
    nodes.some((each) => bindingsOf(each).has(name) || (!whole && inputsOf(each).has(name))),
  );
}

/** Binds a name to a pick. Every node that fills the same prompt and lacks the name gets it too. */
export function bindPick(flow: Flow, key: NodeKey, name: string, pick: Pick): Flow {
  const node = nodeByKey(flow, key);
  if (!node) return flow;
  const slot: Slot = { in: 'bindings', name };
  return sharingPrompt(flow, node)
    .filter((each) => each === node || !bindingsOf(each).has(name))
    .reduce((result, each) => wire(result, each.key, slot, (nameOf) => writePick(pick, nameOf)), flow);
}
