import { classOf, exitsOf, idOf, nameOf } from '../../../shared/flow/node.ts';
import { findNode, startOf } from '../../../shared/flow/resolve.ts';
import type { Flow, FlowNode, NodeKey, Point } from '../../../shared/flow/types.ts';
import { cardAt, samePoint } from '../geometry.ts';
import { summaryOf } from './summary.ts';
import type { Card, Exit, ExitRef, Link, Note } from './types.ts';

export interface Graph {
  readonly cards: ReadonlyMap<NodeKey, Card>;
  readonly links: ReadonlyMap<string, Link>;
  readonly notes: ReadonlyMap<string, Note>;
}

export function linkKey({ source, field }: ExitRef): string {
  return `${source}:${field}`;
}

export function noteKey(kind: Note['kind'], id: string): string {
  return `${kind}:${id}`;
}

function alike(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  if (Array.isArray(a) && Array.isArray(b) && a.length !== b.length) return false;
  for (const key in a) if (!alike(a[key as keyof object], b[key as keyof object])) return false;
  return true;
}

/** The object that `before` has already, if it is just the same: so React skips it. */
function kept<Entry extends { key: string }>(entry: Entry, before: ReadonlyMap<string, Entry>): Entry {
  const old = before.get(entry.key);
  return old && alike(old, entry) ? old : entry;
}

/** The entries by key, in the very same map as before if none has changed. */
function indexed<Entry extends { key: string }>(
  entries: readonly Entry[],
  before: ReadonlyMap<string, Entry>,
): ReadonlyMap<string, Entry> {
  if (entries.length === before.size && entries.every((entry) => before.get(entry.key) === entry))
    return before;
  return new Map(entries.map((entry) => [entry.key, entry]));
}

/** Whether both have the same cards in the same places, whatever they say. */
export function samePlaces(a: Graph['cards'], b: Graph['cards']): boolean {
  if (a === b || a.size !== b.size) return a === b;
  for (const card of a.values()) {
    const other = b.get(card.key);
    if (!other || !samePoint(card, other)) return false;
  }
  return true;
}

/** The node at the end of each exit, where there is one. */
export function targetsOf(flow: Flow, node: FlowNode): (FlowNode | undefined)[] {
  return exitsOf(node).map(({ target }) => (target ? findNode(flow, target) : undefined));
}

/** What a card and its links are made from. While none of it changes, they are not made again. */
interface Makings {
  readonly node: FlowNode;
  readonly x: number;
  readonly y: number;
  readonly summary: string;
  readonly isStart: boolean;
  /** True is on the left, unless that would make the two links cross. */
  readonly swapped: boolean;
  readonly firstTarget: NodeKey | undefined;
  readonly secondTarget: NodeKey | undefined;
}

interface Made {
  readonly from: Makings;
  readonly card: Card;
  readonly links: readonly Link[];
}

const lastMade = new WeakMap<FlowNode, Made>();

function sameMakings(a: Makings, b: Makings): boolean {
  return (
    a.x === b.x &&
    a.y === b.y &&
    a.summary === b.summary &&
    a.isStart === b.isStart &&
    a.swapped === b.swapped &&
    a.firstTarget === b.firstTarget &&
    a.secondTarget === b.secondTarget
  );
}

function make(from: Makings, before: Graph): Made {
  const { node, summary, isStart, swapped } = from;
  const { key, type } = node;
  const name = nameOf(node);
  const links: Link[] = [];
  const exits = exitsOf(node).map(({ field, target: wanted }, index, all): Exit => {
    const target = index === 0 ? from.firstTarget : from.secondTarget;
    const branch = all.length < 2 ? undefined : index === 0 ? 'true' : 'false';
    const slot = !branch ? 'middle' : (branch === 'true') === swapped ? 'right' : 'left';
    const exit = { source: key, field };
    if (target)
      links.push(
        kept({ key: linkKey(exit), ...exit, slot, branch, target, name: `${name}>${wanted}` }, before.links),
      );
    return { field, slot, branch, leadsTo: target ? 'node' : wanted === null ? 'end' : 'missing' };
  });
  const card: Card = {
    kind: 'card',
    key,
    name,
    type,
    title: classOf(node),
    id: idOf(node),
    summary,
    isStart,
    exits,
    ...cardAt(from),
  };
  const made = { from, card: kept(card, before.cards), links };
  lastMade.set(node, made);
  return made;
}

/** The cards, links and notes of a flow. Nodes that have no place yet are left out. */
export function graphOf(flow: Flow, places: ReadonlyMap<NodeKey, Point>, before: Graph): Graph {
  const start = startOf(flow).name;
  const cards: Card[] = [];
  const links: Link[] = [];
  for (const node of flow.nodes) {
    const place = places.get(node.key);
    if (!place) continue;
    const [first, second] = targetsOf(flow, node);
    const firstAt = first && places.get(first.key);
    const secondAt = second && places.get(second.key);
    const from: Makings = {
      node,
      x: place.x,
      y: place.y,
      summary: summaryOf(flow, node),
      isStart: nameOf(node) === start,
      swapped: (firstAt ?? place).x > (secondAt ?? place).x,
      firstTarget: firstAt && first.key,
      secondTarget: secondAt && second.key,
    };
    const last = lastMade.get(node);
    const made = last && sameMakings(last.from, from) ? last : make(from, before);
    cards.push(made.card);
    links.push(...made.links);
  }
  const notes = (['group', 'note'] as const).flatMap((kind) =>
    flow.meta[`${kind}s`].map((note) =>
      kept<Note>({ ...note, kind, key: noteKey(kind, note.id) }, before.notes),
    ),
  );
  return {
    cards: indexed(cards, before.cards),
    links: indexed(links, before.links),
    notes: indexed(notes, before.notes),
  };
}
