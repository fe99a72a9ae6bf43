import { PyError, raise } from './error.ts';
import { HINTS } from './hints.ts';

/**
 * The work allowed to one evaluation. A unit is about one simple operation, one list item or eight characters.
 * Memory is paid for before it is taken, so this bounds size too. No clock is read: a refusal is the same everywhere.
 */
const BUDGET = 5_000_000;
const MAX_CALL_DEPTH = 300;

let remaining = BUDGET;
let callDepth = 0;
let running = false;
let evaluations = 0;

export function spend(units: number): void {
  remaining -= units;
  if (remaining < 0) refuse();
}

export function spendOnText(length: number): void {
  spend(Math.floor(length / 8));
}

export function refuse(): never {
  return raise('LimitError', 'the expression needs too much time or memory', HINTS.limit);
}

export function tooDeep(): PyError {
  return new PyError('RecursionError', 'maximum recursion depth exceeded');
}

/** Tells evaluations apart, for a cache that must not change what a later one pays. */
export function evaluationNumber(): number {
  return evaluations;
}

/** Runs `work` on a fresh budget, or on the current one when a lazy scope evaluates in its turn. */
export function metered<First, Second, Result>(
  work: (first: First, second: Second) => Result,
  first: First,
  second: Second,
): Result {
  if (running) return work(first, second);
  running = true;
  remaining = BUDGET;
  evaluations++;
  try {
    return work(first, second);
  } catch (error) {
    throw isStackOverflow(error) ? tooDeep() : error;
  } finally {
    running = false;
  }
}

/** Runs a call that may recur. */
export function deeper<Result>(call: () => Result): Result {
  if (callDepth >= MAX_CALL_DEPTH) throw tooDeep();
  callDepth++;
  try {
    return call();
  } finally {
    callDepth--;
  }
}

function isStackOverflow(error: unknown): boolean {
  return (
    error instanceof Error &&
    !(error instanceof PyError) &&
    /call stack|too much recursion/.test(error.message)
  );
}
