import type { NodeName, Rule } from '../../flow/types.ts';
import type { Phrase } from '../../phrase.ts';
import type { Rehearsal } from './plan.ts';

export const REPORT_VERSION = 1;

export interface Count {
  readonly name: string;
  readonly count: number;
}

export interface Rate extends Count {
  readonly of: number;
}

/** Values over 100 are rounded to two digits in `values`, so that it stays short; `total` is exact. */
export interface Spread {
  readonly name: string;
  readonly total: number;
  readonly values: readonly (readonly [value: number, count: number])[];
}

/** Runs that went wrong in one way, told by the shortest of them. */
export interface Finding {
  /** What the runs have in common. */
  readonly cause: string;
  readonly node: NodeName;
  readonly field?: string;
  readonly message: string;
  readonly reason: Phrase;
  readonly count: number;
  readonly seed: number;
  readonly step: number;
  /** For an endless loop, the nodes that it goes round. */
  readonly cycle?: readonly NodeName[];
  /** A model's replies can't be had again from the seed, so the run is kept under this id. */
  readonly run?: string;
}

export interface RuleResult extends Rule {
  /** In how many runs it could be checked, and in how many it was broken. */
  readonly checked: number;
  readonly broken: number;
}

/** What reports must share to be merged. */
export interface Settings extends Rehearsal {
  /** A hash of the game's files, the rules and any recorded replies. */
  readonly game: string;
  readonly runs: number;
  readonly seed: number;
  readonly maxSteps: number;
  readonly model?: string;
}

/** Plain JSON, whose size doesn't grow with the runs. The order in which runs are added leaves no trace. */
export interface Report {
  readonly version: typeof REPORT_VERSION;
  readonly runs: number;
  readonly finished: number;
  readonly failed: number;
  readonly limit: number;
  readonly steps: number;
  readonly unreached: readonly NodeName[];
  readonly failures: readonly Finding[];
  readonly loops: readonly Finding[];
  readonly rules: readonly RuleResult[];
  readonly endings: readonly Count[];
  readonly rates: readonly Rate[];
  /** `steps`, `tokens`, and a game's own counts. */
  readonly spreads: readonly Spread[];
  /** How often each node was entered, in the flow's order, and each link taken, as `from>to`. */
  readonly nodes: readonly Count[];
  readonly edges: readonly Count[];
  /** Estimated in a rehearsal. */
  readonly usage: {
    readonly calls: number;
    readonly inputTokens: number;
    readonly outputTokens: number;
    readonly cost?: number;
  };
  readonly settings: Settings;
  /** Present while shards are missing. */
  readonly shards?: { readonly have: readonly number[]; readonly of: number };
  /** Why not all the runs were played. */
  readonly stopped?: 'cancelled' | 'budget' | 'model';
}

/** Rules that never had the values they name, which is most likely a slip in a name. */
export function uncheckedRules({ rules, finished }: Report): RuleResult[] {
  return finished > 0 ? rules.filter(({ checked }) => checked === 0) : [];
}

/** What the host streams to the page. */
export interface Progress {
  readonly report: Report;
  readonly done: boolean;
}
