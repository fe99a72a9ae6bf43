import * as z from 'zod/mini';
import { copyNodes, pasteNodes } from '../../../shared/flow/clipboard.ts';
import { moveNodes } from '../../../shared/flow/edit.ts';
import { metaOf, nodeByKey } from '../../../shared/flow/resolve.ts';
import type { Box, Flow, Point } from '../../../shared/flow/types.ts';
import { UserError } from '../../../shared/phrase.ts';
import { withPlaces } from '../board/places.ts';
import type { Item } from '../board/types.ts';
import { boundsOf, cardAt, difference, shifted } from '../geometry.ts';
import { text } from '../messages.ts';
import { withNotes } from './notes.ts';

const MOST_NOTES = 1000;
const ORIGIN = { x: 0, y: 0 };

const place = z.number().check(z.gte(-1e7), z.lte(1e7));
const length = z.number().check(z.gte(1), z.lte(1e7));

/** Nodes with notes and groups, whose places are counted from the nodes' top left corner. */
const mixedClip = z.object({
  version: z.literal(1),
  nodes: z.string(),
  playgraph_notes: z
    .array(
      z.object({
        kind: z.enum(['note', 'group']),
        text: z.string(),
        x: place,
        y: place,
        width: length,
        height: length,
      }),
    )
    .check(z.maxLength(MOST_NOTES)),
});

export function clipOf(flow: Flow, items: readonly Item[]): string {
  const cards = items.filter(({ kind }) => kind === 'card');
  const nodes = copyNodes(
    withPlaces(flow),
    cards.map(({ key }) => key),
  );
  if (cards.length === items.length) return nodes;
  const corner = boundsOf(cards);
  const notes = items
    .filter(({ kind }) => kind !== 'card')
    .map((note) => ({ ...note, ...difference(note, corner) }));
  return JSON.stringify({ version: 1, nodes, playgraph_notes: notes });
}

function readClip(clip: string): Omit<z.infer<typeof mixedClip>, 'version'> {
  try {
    return mixedClip.parse(JSON.parse(clip));
  } catch {
    return { nodes: clip, playgraph_notes: [] };
  }
}

/** Adds what a clip holds. `cornerFor` is told how much room that needs, and says where it is to go. */
export function withClip(
  before: Flow,
  clip: string,
  cornerFor: (bounds: Box) => Point,
): { flow: Flow; keys: string[] } {
  const { nodes, playgraph_notes: notes } = readClip(clip);
  const { flow, keys } = pasteNodes(before, nodes, ORIGIN);
  if (keys.length + notes.length === 0) throw new UserError(text.nothingToPaste);
  const cards = keys.map((key) => ({
    key,
    ...cardAt(metaOf(flow, nodeByKey(flow, key)!).position ?? ORIGIN),
  }));
  const bounds = boundsOf([...cards, ...notes]);
  const by = difference(cornerFor(bounds), bounds);
  const moved = moveNodes(flow, new Map(cards.map((card) => [card.key, shifted(card, by)])));
  const added = withNotes(
    moved,
    notes.map((note) => shifted(note, by)),
  );
  return { flow: added.flow, keys: [...keys, ...added.keys] };
}
