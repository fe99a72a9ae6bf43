import type { Phrase } from '../phrase.ts';
import type { Dict, Value } from '../python/value.ts';

export type NodeType = 'Chat' | 'Judgement' | 'Interact' | 'Data' | 'Game';

/** Type, class and id, as in `Chat/event/1`. Files and journals know a node by this. */
export type NodeName = string;

/** Type and class, as in `Chat/event`. The nodes of one class write one output. */
export type OutputId = string;

/** The editor's handle on a node. It outlives a rename and is never saved. */
export type NodeKey = string;

/** A game folder's decoded files by relative path, with `/`. Hosts, workers, journals and exports pass games so. */
export type GameTexts = ReadonlyMap<string, string>;

export interface FlowNode {
  readonly key: NodeKey;
  readonly type: NodeType;
  /** The attributes as written, unknown and ill-typed ones too, so that a broken game still opens and saves. */
  readonly attributes: Dict;
  /** The file that holds the node; a new node has none until it is saved. */
  readonly file?: string;
}

/** A whole game, immutable. An edit keeps the identity of every part that it leaves alone. */
export interface Flow {
  readonly nodes: readonly FlowNode[];
  /** Prompts and inputs, by path. */
  readonly files: ReadonlyMap<string, Value>;
  readonly meta: Meta;
  /** Files that could not be read. They are never overwritten. */
  readonly unreadable: ReadonlyMap<string, Problem>;
  /** What the game was read from; saving patches these texts. */
  readonly source: GameTexts;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** A node's entry in `playgraph.json`. */
export interface NodeMeta {
  readonly position?: Point;
  /** Template for what the player sees of the step. Empty hides it; with none, a reply's text fields show. */
  readonly show?: string;
  /** Interact: templates for the question and for each choice's button. */
  readonly question?: string;
  readonly label?: string;
  /** Chat: stand-in replies. Interact: typed answers for automatic players. */
  readonly samples?: readonly Value[];
  /** An expression for a Chat's stand-in reply or an automatic player's answer. It sees `samples` and, in a game, `bot_move`. */
  readonly rehearsal?: string;
  /** Chat: an expression for the output when the model's tries run out. It sees what `rehearsal` sees. */
  readonly fallback?: string;
  /** Chat: a model of the user's own endpoint. A game can never name an endpoint. */
  readonly model?: string;
  readonly temperature?: number;
}

/** A note or a named group on the canvas. */
export interface Annotation extends Box {
  readonly id: string;
  readonly text: string;
}

/** The author's own condition, checked by playtests. */
export interface Rule {
  readonly expression: string;
  readonly when: 'always' | 'end';
}

/** `playgraph.json`: what only Playgraph needs. */
export interface Meta {
  readonly start?: NodeName;
  readonly title?: string;
  readonly intro?: string;
  /** Template for the line above the story. It sees each class's latest output. */
  readonly status?: string;
  readonly nodes: ReadonlyMap<NodeName, NodeMeta>;
  readonly notes: readonly Annotation[];
  readonly groups: readonly Annotation[];
  readonly rules: readonly Rule[];
}

export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly message: Phrase;
  readonly file?: string;
  readonly line?: number;
  readonly node?: NodeName;
  readonly nodeKey?: NodeKey;
  /** An attribute or meta field, dotted below that: `value`, `prompt_input.style`, `prompt.human_template`, `show`. */
  readonly field?: string;
  /** Where in the field's text, in UTF-16 units. */
  readonly span?: readonly [from: number, to: number];
}
