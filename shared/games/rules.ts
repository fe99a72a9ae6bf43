import type { Language } from '../phrase.ts';
import type { Dict, Value } from '../python/value.ts';
import type { Random } from '../random.ts';

/** Whose eyes a stage uses: the person playing (the public, if there is none), one seat, or all-seeing. */
export type Viewer = 'player' | 'all' | { readonly seat: number };

/** What a playtest counts of one game. */
export interface GameResult {
  /** Such as `escaped` or `VILLAGER`. */
  readonly ending: string;
  /** Named trials, each charted as a rate: `['escaped', true]`, or `['SEER', false]` for each seat. */
  readonly rates: readonly (readonly [name: string, success: boolean])[];
  /** Named counts, each charted as a distribution: moves, days. */
  readonly counts: Readonly<Record<string, number>>;
}

/**
 * The rules behind a Game node. Every method is pure. `State` is immutable and survives `JSON.stringify`;
 * the journal stores how it changed, so a move should share the parts that it leaves alone.
 */
export interface GameRules<State = unknown> {
  /** Throws a `UserError` that names the field when the set-up is wrong. */
  start(setup: Value, random: Random): State;
  /** An illegal move changes nothing but the view's `refused`. */
  move(state: State, move: Value, random: Random): State;
  /** Makes a legal fallback move, marked as such. */
  moveByDefault(state: State, random: Random): State;
  /** The move that the seat's bot would make, from the seat's view alone, shaped like a model's reply. */
  botMove(state: State, random: Random): Value;
  /** The node's output: what the seat whose turn it is knows, with `notes`, `legal`, `refused` and `over`. */
  view(state: State): Dict;
  /** Whether `view` holds what the person playing may not know. Steps that see it are then hidden from them. */
  isSecret(state: State): boolean;
  /** Plain data for the game's stage, holding only what the viewer may see. */
  stageView(state: State, viewer: Viewer): unknown;
  /** What the viewer saw happen between two states, a sentence a line. `before` is absent at the start. */
  narrate(before: State | undefined, after: State, viewer: Viewer, language: Language): string[];
  result(state: State): GameResult;
}
