// What the editor's page and its host say to each other about runs. Private: no program may rely on it.
import type { NodeName } from '../flow/types.ts';
import type { Usage } from '../models/types.ts';
import type { Phrase } from '../phrase.ts';
import type { Halt, Header } from './journal.ts';
import type { Answer } from './scene.ts';
import type { Source } from './snapshot.ts';

export interface Breakpoint {
  readonly node: NodeName;
  /** An expression; empty means always. */
  readonly condition: string;
}

export interface RunSummary extends Pick<Header, 'created' | 'parent' | 'player'> {
  readonly id: string;
  readonly name?: string;
  readonly steps: number;
  /** `interrupted`: its process ended without a word. `damaged`: its journal can't be read. */
  readonly status: Halt['status'] | 'interrupted' | 'damaged';
}

/** Where a run goes on from: its start, where it stands, or an earlier step, which makes a new run. */
export type Departure =
  | { readonly kind: 'new'; readonly at?: NodeName }
  | { readonly kind: 'head' | 'fork'; readonly run: string; readonly step: number };

export interface Order {
  readonly from: Departure;
  /** An edit to make first, as a journal line. */
  readonly edit?: string;
  /** For the first step: a reply typed by the author, or the player's answer. */
  readonly reply?: string;
  readonly answer?: Answer;
  /** Rehearses the first step with other draws. */
  readonly redraw?: boolean;
  readonly distance: 'none' | 'step' | 'on';
  readonly breakpoints: readonly Breakpoint[];
  /** A run leaves the breakpoint that it stands at, unless it has only just come there. */
  readonly breakAtFirst?: boolean;
}

export type RunEvent =
  /** The run on show has changed; with no `run`, there is none. */
  | { readonly type: 'open'; readonly run?: { readonly id: string; readonly journal: string } }
  | { readonly type: 'line'; readonly line: string }
  | { readonly type: 'running'; readonly running: boolean }
  | { readonly type: 'text'; readonly text: string }
  | { readonly type: 'serving'; readonly url?: string }
  | { readonly type: 'trouble'; readonly message: Phrase };

/** One Chat node, asked outside the run. */
export interface Trial {
  /** The output as JSON; absent if there was none. */
  readonly output?: string;
  readonly error?: Phrase;
  readonly source?: Source;
  readonly model?: string;
  readonly calls: number;
  readonly usage: Usage;
  readonly ms: number;
}
