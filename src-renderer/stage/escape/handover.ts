import { createContext } from 'react';

export type Player = 'model' | 'person';

export interface Handover {
  readonly player: Player;
  /** The game goes on from the move on show, with the other player. */
  readonly handTo: (player: Player) => void;
}

/** Given where the player can change in mid-game: in the editor, not in an exported game. */
export const HandoverContext = createContext<Handover | undefined>(undefined);
