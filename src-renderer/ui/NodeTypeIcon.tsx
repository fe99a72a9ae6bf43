import { Database, Dices, MessageSquareText, MousePointerClick, Split, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { NodeType } from '../../shared/flow/types.ts';
import './content.css';

export const NODE_ICONS: Record<NodeType, LucideIcon> = {
  Chat: MessageSquareText,
  Judgement: Split,
  Interact: MousePointerClick,
  Data: Database,
  Game: Dices,
};

export function NodeTypeIcon({
  type,
  size = 16,
}: {
  readonly type: NodeType;
  readonly size?: number;
}): ReactNode {
  const Icon = NODE_ICONS[type];
  return <Icon size={size} className="node-type-icon" data-node-type={type} aria-hidden />;
}
