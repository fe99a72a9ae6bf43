import { create } from 'zustand';
import { useDraft } from '../../app/draft.ts';
import { toastError } from '../../ui/index.ts';
import { useBoard } from '../board/store.ts';
import type { Card, Item, Note } from '../board/types.ts';
import { boundsOf, contains, frameAround, GAP, shifted, snapPoint } from '../geometry.ts';
import { layOut } from '../layout/client.ts';
import { fitAll } from '../view/camera.ts';
import { updateItems } from './move.ts';

export const useTidying = create<boolean>(() => false);

/** Each group with its cards. A card in several belongs to the smallest. */
function membersOfGroups(cards: readonly Card[], notes: readonly Note[]): Map<Note, Card[]> {
  const groups = notes
    .filter(({ kind }) => kind === 'group')
    .sort((a, b) => a.width * a.height - b.width * b.height);
  const members = new Map<Note, Card[]>();
  for (const card of cards) {
    const group = groups.find((frame) => contains(frame, card));
    if (group) members.set(group, [...(members.get(group) ?? []), card]);
  }
  return members;
}

async function tidied(): Promise<Item[]> {
  const cards = [...useBoard.getState().cards.values()];
  const notes = [...useBoard.getState().notes.values()];
  const members = membersOfGroups(cards, notes);
  const keysOf = (some: readonly Card[]): string[] => some.map(({ key }) => key);
  const places = await layOut(useDraft.getState().flow, keysOf(cards), [...members.values()].map(keysOf));

  // The author may have gone on editing, so only the places are taken from before.
  const placed = (card: Card): Card => ({ ...card, ...places.get(card.key) });
  const current = (note: Note): Note => useBoard.getState().notes.get(note.key) ?? note;
  const items: Item[] = [
    ...cards.map(placed),
    ...[...members].map(([group, inside]) => ({
      ...current(group),
      ...frameAround(boundsOf(inside.map(placed))),
    })),
  ];
  const { width, height } = boundsOf(items);
  const below = width > height;
  let corner = below ? { x: 0, y: height + 2 * GAP } : { x: width + 2 * GAP, y: 0 };
  for (const note of notes.filter((other) => !members.has(other)).map(current)) {
    items.push({ ...note, ...snapPoint(corner) });
    corner = shifted(corner, below ? { x: note.width + GAP / 2, y: 0 } : { x: 0, y: note.height + GAP / 2 });
  }
  return items;
}

/** Lays the whole game out. Groups keep their cards, and notes line up beside the graph. */
export async function tidy(): Promise<void> {
  const { game } = useDraft.getState();
  useTidying.setState(true, true);
  try {
    const items = await tidied();
    if (useDraft.getState().game !== game) return;
    updateItems(items);
    fitAll();
  } catch (error) {
    toastError(error);
  } finally {
    useTidying.setState(false, true);
  }
}
