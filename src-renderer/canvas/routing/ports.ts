import type { Box, Point } from '../../../shared/flow/types.ts';

/** Where on a card's lower edge an exit is. */
export type ExitSlot = 'left' | 'middle' | 'right';

export const ENTRY_SIDES = ['top', 'left', 'right'] as const;
export type EntrySide = (typeof ENTRY_SIDES)[number];

/** How far a link runs straight where it leaves or enters a card. */
export const STUB = 16;

export const SLOT_OFFSET: Record<ExitSlot, number> = { left: -40, middle: 0, right: 40 };

export function exitPoint(card: Box, slot: ExitSlot): Point {
  return { x: card.x + card.width / 2 + SLOT_OFFSET[slot], y: card.y + card.height };
}

/** The point on a card's side where links arrive, or the point `away` from it. */
export function entryPoint(card: Box, side: EntrySide, away = 0): Point {
  if (side === 'top') return { x: card.x + card.width / 2, y: card.y - away };
  return { x: side === 'left' ? card.x - away : card.x + card.width + away, y: card.y + card.height / 2 };
}
