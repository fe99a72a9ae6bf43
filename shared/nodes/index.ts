import type { NodeType } from '../flow/types.ts';
import { chat } from './chat.ts';
import { data } from './data.ts';
import { game } from './game.ts';
import { interact } from './interact.ts';
import { judgement } from './judgement.ts';
import type { NodeKind } from './kind.ts';

/** In the order that an untyped node is matched against `impliedBy`. */
export const NODE_KINDS: Readonly<Record<NodeType, NodeKind>> = {
  Chat: chat,
  Judgement: judgement,
  Interact: interact,
  Data: data,
  Game: game,
};

export const NODE_TYPES = Object.keys(NODE_KINDS) as readonly NodeType[];
