// What one request to the bridge means, and what it is answered with.
import { setFile } from '../../../shared/flow/edit.ts';
import { spellingIn } from '../../../shared/flow/resolve.ts';
import type { Flow, NodeName } from '../../../shared/flow/types.ts';
import { UserError } from '../../../shared/phrase.ts';
import { fromPlain } from '../../../shared/python/plain.ts';
import { isDict, type Value } from '../../../shared/python/value.ts';
import type { Outcome } from '../../../shared/runtime/driver.ts';
import { questionOf, waitingAt } from '../../../shared/runtime/present.ts';
import type { Answer } from '../../../shared/runtime/scene.ts';
import type { Edit, Snapshot } from '../../../shared/runtime/snapshot.ts';
import type { PendingAnswer } from '../../../shared/runtime/step.ts';

const REQUEST_FILE = 'request.json';

/** A request either starts the flow with its body, or answers the Interact that the flow waits at. */
export type Turn =
  { readonly edit: Edit; readonly answer?: never } | { readonly answer: Answer; readonly edit?: never };

export interface Played {
  /** Absent if the turn was abandoned. */
  readonly outcome?: Outcome;
  /** The last output that the turn wrote. */
  readonly output?: Value;
}

/** Where players' runs are kept and driven: in memory for the command, in the debugger for the editor. */
export interface Players {
  readonly flow: Flow;
  readonly start: NodeName;
  readonly count: number;
  snapshotOf(player: string): Snapshot | undefined;
  play(player: string, turn: Turn, signal: AbortSignal): Promise<Played>;
  forget(player: string): void;
}

export interface Reply {
  readonly status: number;
  readonly body: Value;
}

export function refusal(status: number, error: string, more: object = {}): Reply {
  return { status, body: fromPlain({ error, ...more }) };
}

/** A game that reads `request.json` can be served even though it keeps no sample. */
export function servable(flow: Flow): Flow {
  return spellingIn(flow.files, REQUEST_FILE) ? flow : setFile(flow, REQUEST_FILE, new Map());
}

function asking(pending: PendingAnswer): object {
  const { text, choices, freeText } = questionOf(pending);
  return {
    status: 'waiting',
    node: pending.name,
    question: text,
    choices: pending.need.choices,
    labels: choices.map(({ label }) => label),
    free_text: freeText,
  };
}

function answerIn(body: Value, pending: PendingAnswer): Answer | Reply {
  const given = isDict(body) ? body.get('answer') : undefined;
  if (typeof given !== 'number' && typeof given !== 'string') {
    const advice =
      'The game waits for an answer. Send {"answer": 1} for the first choice, or {"answer": "text"}.';
    return refusal(400, advice, asking(pending));
  }
  const answer = typeof given === 'number' ? { choice: given - 1 } : { text: given };
  try {
    pending.need.finish(answer);
    return answer;
  } catch (error) {
    if (error instanceof UserError) return refusal(400, error.message, asking(pending));
    throw error;
  }
}

function replyTo({ outcome, output = null }: Played): Reply {
  switch (outcome?.status) {
    case 'finished':
      return { status: 200, body: output };
    case 'waiting':
      return { status: 200, body: fromPlain({ ...asking(outcome.pending), output }) };
    case 'failed':
      return refusal(500, outcome.error.message, { node: outcome.error.failure.node });
    case 'limit':
    case 'budget':
      return refusal(500, outcome.reason.en, { node: outcome.snapshot.at });
    default:
      return refusal(503, 'The run was stopped before it had an answer.');
  }
}

export async function exchange(
  players: Players,
  player: string,
  body: Value,
  signal: AbortSignal,
): Promise<Reply> {
  const { flow, start } = players;
  const snapshot = players.snapshotOf(player);
  const pending = snapshot && waitingAt(flow, snapshot);
  if (pending) {
    const answer = answerIn(body, pending);
    return 'status' in answer ? answer : replyTo(await players.play(player, { answer }, signal));
  }
  const inputs = new Map([[spellingIn(flow.files, REQUEST_FILE) ?? REQUEST_FILE, body]]);
  return replyTo(await players.play(player, { edit: { kind: 'edit', at: start, inputs } }, signal));
}
