import type { Flow, NodeName } from '../flow/types.ts';
import type { ModelSetup } from '../models/setup.ts';
import { phrase, UserError, type Phrase } from '../phrase.ts';
import type { Value } from '../python/value.ts';
import { askModel, type Asking, type Try } from './ask-model.ts';
import { rehearse } from './rehearsal.ts';
import type { Answer } from './scene.ts';
import { applyStep, type Snapshot, type Source, type Step } from './snapshot.ts';
import { Spending } from './spending.ts';
import { StepError, stepError } from './step-error.ts';
import {
  begin,
  finishAlone,
  needsAnswer,
  needsReply,
  type Pending,
  type PendingAnswer,
  type PendingReply,
} from './step.ts';

export const DEFAULT_MAX_STEPS = 50_000;

export interface GivenReply {
  readonly value: Value;
  readonly source: Source;
}

export interface GivenAnswer {
  readonly answer: Answer;
  readonly source: Source;
}

export interface DriveOptions extends Pick<Asking, 'scripted' | 'unattended'> {
  readonly flow: Flow;
  readonly snapshot: Snapshot;
  /** Asked first for a Chat's reply. When it gives none the model is asked, and with no model the node rehearses. */
  readonly reply?: (pending: PendingReply) => GivenReply | undefined;
  readonly model?: ModelSetup;
  /** What counts against the model's budget. The driver adds to it. */
  readonly spending?: Spending;
  /** With no answer, the run stops as `waiting`. */
  readonly answer?: (pending: PendingAnswer) => GivenAnswer | undefined | Promise<GivenAnswer | undefined>;
  /** Called as each step finishes, before the next begins: write the journal here, then show the step. */
  readonly onStep?: (step: Step, before: Snapshot, after: Snapshot) => void;
  readonly onTry?: (attempt: Try) => void;
  /** Called before the driver calls a model or lets other work run: the time to flush what `onStep` has gathered. */
  readonly onWait?: () => void;
  /** The model's text so far; empty as each try starts. */
  readonly onText?: (text: string) => void;
  /** Breakpoints: asked before each step, with a reason to pause or just `true`. */
  readonly pauseBefore?: (snapshot: Snapshot) => boolean | Phrase;
  /** The most steps that this call may take. */
  readonly maxSteps?: number;
  /** Stops the run. Given one, the driver also lets other work run between steps. */
  readonly signal?: AbortSignal;
}

export type Outcome = { readonly snapshot: Snapshot } & (
  | { readonly status: 'finished' | 'stopped' }
  | { readonly status: 'waiting'; readonly pending: PendingAnswer }
  | { readonly status: 'paused'; readonly reason?: Phrase }
  | { readonly status: 'budget'; readonly reason: Phrase }
  | { readonly status: 'limit'; readonly reason: Phrase; readonly cycle: readonly NodeName[] }
  | { readonly status: 'failed'; readonly error: StepError }
);

const REMEMBERED_NODES = 256;
const LONGEST_HOLD_MS = 25;

function limitReached(snapshot: Snapshot, steps: number, recent: NodeName[]): Outcome {
  const from = snapshot.at === null ? -1 : recent.lastIndexOf(snapshot.at);
  const cycle = from < 0 ? [] : recent.slice(from);
  const round = [...cycle, cycle[0]].join(' → ');
  const reason =
    cycle.length === 0
      ? phrase(
          `Stopped at the limit of ${steps} steps.`,
          `已达到 ${steps} 步的上限。`,
          `上限の ${steps} ステップで停止しました。`,
        )
      : phrase(
          `Stopped at the limit of ${steps} steps, going round ${round}.`,
          `已达到 ${steps} 步的上限，正在循环：${round}。`,
          `上限の ${steps} ステップで停止しました。ループ：${round}。`,
        );
  return { status: 'limit', snapshot, reason, cycle };
}

function replied(
  pending: PendingReply,
  options: DriveOptions,
  spending: Spending,
): Step | Promise<Step | Outcome> {
  const { model: setup, scripted, unattended, signal, onTry, onText } = options;
  const { snapshot, need } = pending;
  const given = options.reply?.(pending);
  if (given) return pending.conclude(need.finish(given.value), { source: given.source });
  if (!setup) return pending.conclude(need.finish(rehearse(pending)), { source: 'rehearsal' });
  options.onWait?.();
  return askModel(pending, { setup, scripted, unattended, spending, signal, onTry, onText }).then(
    (result) => {
      if (!result) return { status: 'stopped', snapshot };
      return 'kind' in result ? result : { status: 'budget', snapshot, reason: result };
    },
  );
}

function answered(pending: PendingAnswer, options: DriveOptions): Step | Outcome | Promise<Step | Outcome> {
  const take = (given: GivenAnswer | undefined): Step | Outcome =>
    given
      ? pending.conclude(pending.need.finish(given.answer), { source: given.source })
      : { status: 'waiting', snapshot: pending.snapshot, pending };
  const given = options.answer?.(pending);
  return given instanceof Promise ? given.then(take) : take(given);
}

function failure(error: unknown, snapshot: Snapshot, pending: Pending | undefined): Outcome {
  if (error instanceof StepError) return { status: 'failed', snapshot, error };
  if (!(error instanceof UserError) || !pending) throw error;
  return { status: 'failed', snapshot, error: stepError(pending.node, undefined, error.phrase) };
}

/** Runs a flow until it ends or has to stop. The editor, terminal, replay, bridge, playtests and exports all use it. */
export async function drive(options: DriveOptions): Promise<Outcome> {
  const { flow, signal, maxSteps = DEFAULT_MAX_STEPS, spending = new Spending() } = options;
  let { snapshot } = options;
  const recent: NodeName[] = [];
  let heldSince = Date.now();

  for (let taken = 0; snapshot.at !== null; taken++) {
    if (signal && Date.now() - heldSince > LONGEST_HOLD_MS) {
      options.onWait?.();
      await new Promise((resolve) => setTimeout(resolve));
      heldSince = Date.now();
    }
    if (signal?.aborted) return { status: 'stopped', snapshot };
    const pause = options.pauseBefore?.(snapshot);
    if (pause) return { status: 'paused', snapshot, reason: pause === true ? undefined : pause };
    if (taken >= maxSteps) return limitReached(snapshot, maxSteps, recent);

    let pending: Pending | undefined;
    let result: Step | Outcome;
    try {
      pending = begin(flow, snapshot);
      let next: Step | Outcome | Promise<Step | Outcome>;
      if (needsReply(pending)) next = replied(pending, options, spending);
      else if (needsAnswer(pending)) next = answered(pending, options);
      else next = finishAlone(pending);
      // Most steps wait for nothing, and an await would cost more than they do.
      result = next instanceof Promise ? await next : next;
    } catch (error) {
      return failure(error, snapshot, pending);
    }
    if ('status' in result) return result;

    const after = applyStep(snapshot, result);
    options.onStep?.(result, snapshot, after);
    snapshot = after;
    if (maxSteps - taken <= REMEMBERED_NODES) recent.push(result.node);
  }
  return { status: 'finished', snapshot };
}
