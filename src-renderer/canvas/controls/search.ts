import { metaOf, nodeByKey } from '../../../shared/flow/resolve.ts';
import type { Flow } from '../../../shared/flow/types.ts';
import { isDict, isList, type Value } from '../../../shared/python/value.ts';
import type { Place } from '../../app/selection.ts';
import { promptIn } from '../board/summary.ts';
import type { Item } from '../board/types.ts';

export interface Match extends Pick<Place, 'field' | 'span'> {
  readonly item: Item;
  /** The text that `span` is in. A match in a card's name has none. */
  readonly text?: string;
}

type Searchable = readonly [field: string | undefined, text: string];

/** Every text in a value, with the dotted field that holds it. */
function textsIn(value: Value | undefined, field: string): Searchable[] {
  if (typeof value === 'string') return [[field, value]];
  if (isList(value)) return [...value].flatMap((item) => textsIn(item, field));
  return isDict(value) ? [...value].flatMap(([key, item]) => textsIn(item, `${field}.${key}`)) : [];
}

/** Names and links are left out: they would match every neighbour of the node that is looked for. */
const UNSEARCHED = /^(class|id|type|output|prompt|next_module|if_(true|false)_next)$/;

function textsOf(flow: Flow, item: Item): Searchable[] {
  if (item.kind !== 'card') return [[undefined, item.text]];
  const node = nodeByKey(flow, item.key);
  if (!node) return [];
  const { show, question, label } = metaOf(flow, node);
  return [
    ...textsIn(promptIn(flow, node), 'prompt'),
    ...[...node.attributes].flatMap(([name, value]) => (UNSEARCHED.test(name) ? [] : textsIn(value, name))),
    ...Object.entries({ show, question, label }).flatMap(([name, value]) => textsIn(value, name)),
  ];
}

/** Matches the query in any letter case, as typed or with full-width letters made plain. */
export function patternFor(query: string): RegExp {
  const spellings = new Set([query.trim(), query.trim().normalize('NFKC')]);
  return new RegExp(
    [...spellings].map((spelling) => spelling.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|'),
    'i',
  );
}

/** Cards whose name matches, then the first match in each other item's text. */
export function searchBoard(flow: Flow, items: readonly Item[], query: string): Match[] {
  const pattern = patternFor(query);
  const named: Match[] = [];
  const others: Match[] = [];
  for (const item of items) {
    if (item.kind === 'card' && pattern.test(item.name)) {
      named.push({ item });
      continue;
    }
    for (const [field, text] of textsOf(flow, item)) {
      const found = pattern.exec(text);
      if (!found) continue;
      others.push({ item, field, text, span: [found.index, found.index + found[0].length] });
      break;
    }
  }
  return [...named, ...others];
}
