// Where a game keeps Python: the expressions and templates that checks read and renames rewrite.
import { RANDOM_NAMES } from '../python/index.ts';
import { memoize } from './memo.ts';
import { fieldsOf, inputsOf, textEntries } from './node.ts';
import type { FlowNode, NodeMeta } from './types.ts';

export type CodeKind = 'expression' | 'template';

const REHEARSAL_NAMES = ['samples', 'bot_move', ...RANDOM_NAMES] as const;

export const TEMPLATE_KEYS = ['system_template', 'human_template'] as const;

/** The fields of a node's entry in `playgraph.json` that hold code, with the names that only they see. */
export const META_CODE = [
  { field: 'show', kind: 'template', names: ['output'] },
  { field: 'question', kind: 'template', names: [] },
  { field: 'label', kind: 'template', names: ['choice'] },
  { field: 'rehearsal', kind: 'expression', names: REHEARSAL_NAMES },
  { field: 'fallback', kind: 'expression', names: REHEARSAL_NAMES },
] as const satisfies readonly { field: keyof NodeMeta; kind: CodeKind; names: readonly string[] }[];

/** The attribute that holds a node's bindings: `prompt_input`, `judgement_input` or `data_input`. */
export function bindingsFieldOf(node: FlowNode): string | undefined {
  return fieldsOf(node, 'bindings')[0]?.name;
}

/** Each binding's name and expression. */
export const bindingsOf: (node: FlowNode) => ReadonlyMap<string, string> = memoize((node) =>
  textEntries(node.attributes.get(bindingsFieldOf(node) ?? '')),
);

export function hasOwnName(node: FlowNode, name: string): boolean {
  return inputsOf(node).has(name) || bindingsOf(node).has(name);
}
