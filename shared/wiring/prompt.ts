import { TEMPLATE_KEYS } from '../flow/code.ts';
import { promptPathFor, setAttribute, setFile, takenPaths } from '../flow/edit.ts';
import { classOf, inputsOf, textEntries } from '../flow/node.ts';
import { freePath } from '../flow/paths.ts';
import { promptOf } from '../flow/resolve.ts';
import type { Flow, FlowNode } from '../flow/types.ts';
import { templateFields } from '../python/analysis.ts';
import { PyError } from '../python/error.ts';
import { isDict, withKey, type Dict, type Value } from '../python/value.ts';
import { replyExample } from './reply-fields.ts';
import { addInput, dropSpentInputs, namesInUse, sourceAt } from './wire.ts';

export const EMPTY_PROMPT: Dict = new Map(TEMPLATE_KEYS.map((key) => [key, '']));

export function isPrompt(value: Value | undefined): value is Dict {
  return isDict(value) && TEMPLATE_KEYS.some((key) => value.has(key));
}

/** A Chat's templates, if they can be found. */
export function templatesOf(flow: Flow, node: FlowNode): Dict | undefined {
  const prompt = promptOf(flow, node);
  return 'value' in prompt ? prompt.value : undefined;
}

/** The names that a Chat's templates ask for. Undefined if a template can't be found or read. */
export function placeholdersOf(flow: Flow, node: FlowNode): string[] | undefined {
  const prompt = templatesOf(flow, node);
  const texts = textEntries(prompt);
  try {
    const fields = TEMPLATE_KEYS.flatMap((key) => templateFields(texts.get(key) ?? ''));
    return prompt && [...new Set(fields.map(({ name }) => name))];
  } catch (error) {
    if (error instanceof PyError) return undefined;
    throw error;
  }
}

/** Whether a Chat's binding has outlived its placeholder. It is still worked out at each step, and may fail. */
export function isBindingIdle(flow: Flow, node: FlowNode, name: string): boolean {
  if (node.type !== 'Chat' || placeholdersOf(flow, node)?.includes(name) !== false) return false;
  // In the bindings themselves, the name means an input.
  return (
    namesInUse(flow, { ...node, attributes: withKey(node.attributes, 'prompt_input', undefined) })?.has(
      name,
    ) === false
  );
}

/** The template that shows the reply's fields, else the one that should. */
export function replyHolder(
  flow: Flow,
  node: FlowNode,
): { name: string; text: string; fields?: Dict } | undefined {
  const prompt = templatesOf(flow, node);
  const templates = TEMPLATE_KEYS.flatMap((name) => {
    const text = prompt && (prompt.get(name) ?? '');
    return typeof text === 'string' ? [{ name, text, fields: replyExample(text)?.fields }] : [];
  });
  return templates.findLast((template) => template.fields) ?? templates[0];
}

/** Makes a Chat fill this file, through an input. */
export function linkPrompt(flow: Flow, node: FlowNode, path: string): Flow {
  const known = [...inputsOf(node)].find(([, written]) => {
    const source = sourceAt(flow, written);
    return source?.kind === 'file' && source.path === path;
  });
  const input = known ? { flow, name: known[0] } : addInput(flow, node, { kind: 'file', path }, 'prompt');
  return dropSpentInputs(flow, setAttribute(input.flow, node.key, 'prompt', input.name), node.key);
}

/** Gives a Chat a prompt file of its own, with the templates that it has now. */
export function copyPromptToFile(flow: Flow, node: FlowNode): Flow {
  const path = freePath(promptPathFor(classOf(node)), takenPaths(flow));
  return linkPrompt(setFile(flow, path, templatesOf(flow, node) ?? EMPTY_PROMPT), node, path);
}

export function copyPromptToNode(flow: Flow, node: FlowNode): Flow {
  const inline = setAttribute(flow, node.key, 'prompt', templatesOf(flow, node) ?? EMPTY_PROMPT);
  return dropSpentInputs(flow, inline, node.key);
}
