import { exitsOf, nameOf } from '../node.ts';
import { findNode, startOf } from '../resolve.ts';
import type { Flow, FlowNode, NodeType } from '../types.ts';

const SHAPES: Readonly<Record<NodeType, readonly [open: string, close: string]>> = {
  Chat: ['(', ')'],
  Judgement: ['{{', '}}'],
  Interact: ['[/', '/]'],
  Data: ['[(', ')]'],
  Game: ['[[', ']]'],
};
const EXIT_LABELS: Readonly<Record<string, string>> = { if_true_next: '|true|', if_false_next: '|false|' };
const LONGEST_CONDITION = 60;

/** Every mark that Mermaid, Markdown or HTML could act on is written as an entity. */
function asText(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/["#$%&*:;<>\\`|~]|(?<![\p{L}\p{N}])_/gu, (mark) => `#${mark.charCodeAt(0)};`);
}

function labelOf(node: FlowNode): string {
  const condition = node.type === 'Judgement' ? node.attributes.get('value') : undefined;
  if (typeof condition !== 'string') return asText(nameOf(node));
  const characters = [...condition];
  const short =
    characters.length > LONGEST_CONDITION ? `${characters.slice(0, LONGEST_CONDITION).join('')}…` : condition;
  return `${asText(nameOf(node))}<br>${asText(short)}`;
}

/** The flow as a Mermaid flowchart. */
export function mermaidOf(flow: Flow): string {
  const ids = new Map(flow.nodes.map((node, index) => [node, `n${index + 1}`]));
  const idOf = (name: string | undefined): string | undefined => {
    const node = findNode(flow, name ?? '');
    return node && ids.get(node);
  };
  const start = idOf(startOf(flow).name);
  const cards = Array.from(
    ids,
    ([node, id]) => `${id}${SHAPES[node.type][0]}"${labelOf(node)}"${SHAPES[node.type][1]}`,
  );
  const links = [...ids].flatMap(([node, id]) =>
    exitsOf(node).map(({ field, target }) => {
      const arrow = `${id} -->${EXIT_LABELS[field] ?? ''}`;
      if (target === null) return `${arrow} ${id}_${field}((End))`;
      return `${arrow} ${idOf(target) ?? `${id}_${field}["${asText(target ?? field)} (missing)"]`}`;
    }),
  );
  const lines = [...cards, ...(start ? [`begin((Start)) --> ${start}`] : []), ...links];
  return `flowchart TD\n${lines.map((line) => `  ${line}\n`).join('')}`;
}
