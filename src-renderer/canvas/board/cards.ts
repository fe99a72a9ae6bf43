import { classOf, exitsOf, idOf, nameOf } from '../../../shared/flow/node.ts';
import { findNode, startOf } from '../../../shared/flow/resolve.ts';
import type { Flow, FlowNode, NodeKey, Point } from '../../../shared/flow/types.ts';
import { cardAt } from '../geometry.ts';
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

/** Indexes items by key, keeping each object, and the whole map, that `before` has already: so React skips it. */
function keepUnchanged<Entry extends { key: string }>(
  entries: readonly Entry[],
  before: ReadonlyMap<string, Entry>,
): ReadonlyMap<string, Entry> {
  const after = new Map<string, Entry>();
  let changed = entries.length !== before.size;
  for (const entry of entries) {
    const old = before.get(entry.key);
    const kept = old && alike(old, entry) ? old : entry;
    changed ||= kept !== old;
    after.set(entry.key, kept);
  }
  return changed ? after : before;
}

/** The node at the end of each exit, where there is one. */
export function targetsOf(flow: Flow, node: FlowNode): (FlowNode | undefined)[] {
  return exitsOf(node).map(({ target }) => (target ? findNode(flow, target) : undefined));
}

/** The cards, links and notes of a flow. Nodes that have no place yet are left out. */
export function graphOf(flow: Flow, places: ReadonlyMap<NodeKey, Point>, before: Graph): Graph {
  const start = startOf(flow).name;
  const cards: Card[] = [];
  const links: Link[] = [];
  for (const node of flow.nodes) {
    const { key, type } = node;
    const place = places.get(key);
    if (!place) continue;
    const name = nameOf(node);
    const targets = targetsOf(flow, node);
    const [trueX, falseX] = targets.map((target) => (target && places.get(target.key))?.x);
    // True is on the left, unless that would make the two links cross.
    const swapped = (trueX ?? place.x) > (falseX ?? place.x);
    const exits = exitsOf(node).map(({ field, target: wanted }, index): Exit => {
      const target = targets[index];
      const branch = targets.length < 2 ? undefined : index === 0 ? 'true' : 'false';
      const slot = !branch ? 'middle' : (branch === 'true') === swapped ? 'right' : 'left';
      if (target && places.has(target.key)) {
        const from = { source: key, field };
        links.push({
          key: linkKey(from),
          ...from,
          slot,
          branch,
          target: target.key,
          name: `${name}>${wanted}`,
        });
      }
      return { field, slot, branch, leadsTo: target ? 'node' : wanted === null ? 'end' : 'missing' };
    });
    cards.push({
      kind: 'card',
      key,
      name,
      type,
      title: classOf(node),
      id: idOf(node),
      summary: summaryOf(flow, node),
      isStart: name === start,
      exits,
      ...cardAt(place),
    });
  }
  const notes = (['group', 'note'] as const).flatMap((kind) =>
    flow.meta[`${kind}s`].map((note): Note => ({ ...note, kind, key: noteKey(kind, note.id) })),
  );
  return {
    cards: keepUnchanged(cards, before.cards),
    links: keepUnchanged(links, before.links),
    notes: keepUnchanged(notes, before.notes),
  };
}
