import { TEMPLATE_KEYS } from '../../../shared/flow/code.ts';
import { groupBy, memoize } from '../../../shared/flow/memo.ts';
import { metaOf, promptOf } from '../../../shared/flow/resolve.ts';
import type { Flow, FlowNode } from '../../../shared/flow/types.ts';
import { isList, type Dict, type Value } from '../../../shared/python/value.ts';

const LONGEST = 120;
const PLACEHOLDER = /\{[^{}]*\}/g;
const LATEST_ENTRY = /(_log)?\[['"]class_output_data['"]\]\[-1\]/g;
const KEY = /(?<=[\p{ID_Continue}\]])\[['"](\p{ID_Continue}+)['"]\]/gu;
const QUOTED = /'[^'\\]*'|"[^"\\]*"/g;

function textOf(value: Value | undefined): string {
  if (isList(value)) return value.toArray(0, 8).map(textOf).join(' · ');
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

function oneLine(text: string): string {
  return text.slice(0, LONGEST).replace(/\s+/g, ' ').trim();
}

const linesOf = memoize((prompt: Dict) => {
  const templates = TEMPLATE_KEYS.map((key) => textOf(prompt.get(key)));
  const lines = templates
    .join('\n')
    .split('\n')
    .filter((line) => /\p{L}/u.test(line.replace(PLACEHOLDER, '')));
  const first = oneLine(lines[0] ?? templates.join(' '));
  return { first, last: oneLine(lines.at(-1) ?? first) };
});

export function promptIn(flow: Flow, node: FlowNode): Dict | undefined {
  const prompt = node.type === 'Chat' ? promptOf(flow, node) : undefined;
  return prompt && 'value' in prompt ? prompt.value : undefined;
}

/** The first lines that several prompts have in common, such as "You narrate a game." */
const commonOpenings = memoize((flow: Flow) => {
  const prompts = new Set(flow.nodes.flatMap((node) => promptIn(flow, node) ?? []));
  const openings = groupBy([...prompts], (prompt) => linesOf(prompt).first);
  return new Set([...openings].flatMap(([line, sharing]) => (sharing.length > 1 ? line : [])));
});

/** The first line; or, where that would not tell this prompt from others, the last, which mostly gives the task. */
function tellingLine(flow: Flow, node: FlowNode): string {
  const prompt = promptIn(flow, node);
  if (!prompt) return '';
  const { first, last } = linesOf(prompt);
  return commonOpenings(flow).has(first) ? last : first;
}

/** A card has no room for subscripts: `event['class_output_data'][-1]['place']` reads as `event.place`. */
function abridged(source: string): string {
  return source
    .slice(0, 4 * LONGEST)
    .replace(LATEST_ENTRY, '')
    .replace(KEY, '.$1');
}

/** A written-out list of texts reads as the choices themselves. Any other expression gives nothing. */
function choicesIn(source: string): string {
  if (source.replace(QUOTED, '').replace(/[\s,]/g, '') !== '[]') return '';
  return (source.match(QUOTED) ?? []).map((choice) => choice.slice(1, -1)).join(' · ');
}

function attributeOf(node: FlowNode, name: string): string {
  return textOf(node.attributes.get(name));
}

const writtenChoices = memoize((node: FlowNode) =>
  oneLine(choicesIn(attributeOf(node, 'choices').slice(0, 2000))),
);

const expressionOf = memoize((node: FlowNode) => {
  if (node.type === 'Game')
    return oneLine(['game', 'action'].flatMap((name) => attributeOf(node, name) || []).join(' · '));
  return oneLine(abridged(attributeOf(node, node.type === 'Interact' ? 'choices' : 'value')));
});

/** What a node does, in a line. It is asked of every node at every keystroke, so its parts are remembered. */
export function summaryOf(flow: Flow, node: FlowNode): string {
  if (node.type === 'Chat') return tellingLine(flow, node);
  const asked =
    node.type === 'Interact' && (writtenChoices(node) || oneLine(metaOf(flow, node).question ?? ''));
  return asked || expressionOf(node);
}
