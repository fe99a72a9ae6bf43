import type { Annotation, Box, NodeKey, NodeName, NodeType } from '../../../shared/flow/types.ts';
import type { ExitSlot } from '../routing/ports.ts';

/** Which exit of which node. */
export interface ExitRef {
  readonly source: NodeKey;
  readonly field: string;
}

export interface Exit {
  readonly field: string;
  readonly slot: ExitSlot;
  /** A Judgement's two exits say which they are. */
  readonly branch?: 'true' | 'false';
  readonly leadsTo: 'node' | 'end' | 'missing';
}

/** All that a node's card shows of the flow. It stays the same object until one of these changes. */
export interface Card extends Box {
  readonly kind: 'card';
  readonly key: NodeKey;
  readonly name: NodeName;
  readonly type: NodeType;
  readonly title: string;
  readonly id: string;
  readonly summary: string;
  readonly isStart: boolean;
  readonly exits: readonly Exit[];
}

export interface Link extends ExitRef, Pick<Exit, 'slot' | 'branch'> {
  readonly key: string;
  readonly target: NodeKey;
  /** `from>to`, as runs and playtests know it. */
  readonly name: string;
}

/** A note or a group. */
export interface Note extends Annotation {
  readonly kind: 'note' | 'group';
  readonly key: string;
}

/** What can be selected and moved. */
export type Item = Card | Note;
