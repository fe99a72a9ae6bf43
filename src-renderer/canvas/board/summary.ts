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

const linesOf = memoize((prompt: Dict) => {
  const templates = TEMPLATE_KEYS.map((key) => textOf(prompt.get(key)));
  const lines = templates
    .join('\n')
    .split('\n')
    .filter((line) => /\p{L}/u.test(line.replace(PLACEHOLDER, '')));
  return { first: lines[0] ?? templates.join(' '), last: lines.at(-1) };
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
  const { first, last = first } = linesOf(prompt);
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

function doingOf(flow: Flow, node: FlowNode): string {
  const attribute = (name: string): string => textOf(node.attributes.get(name));
  switch (node.type) {
    case 'Chat':
      return tellingLine(flow, node);
    case 'Interact':
      return (
        choicesIn(attribute('choices').slice(0, 2000)) ||
        metaOf(flow, node).question ||
        abridged(attribute('choices'))
      );
    case 'Game':
      return [attribute('game'), attribute('action')].filter(Boolean).join(' · ');
    default:
      return abridged(attribute('value'));
  }
}

/** What a node does, in a line: its prompt's first line, its condition, its choices. */
export function summaryOf(flow: Flow, node: FlowNode): string {
  return doingOf(flow, node).slice(0, LONGEST).replace(/\s+/g, ' ').trim();
}
