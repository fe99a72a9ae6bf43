import { metaOf } from '../flow/resolve.ts';
import type { NodeName } from '../flow/types.ts';
import { readReply, REFUSALS } from '../models/reply.ts';
import type { ModelSetup } from '../models/setup.ts';
import { ModelError, type Message, type ModelReply, type Usage } from '../models/types.ts';
import { joinPhrases, phrase, type Phrase } from '../phrase.ts';
import type { Value } from '../python/value.ts';
import { missingFrom } from './look-ahead.ts';
import { authorsValue } from './rehearsal.ts';
import { replySchema } from './shapes/index.ts';
import type { Step } from './snapshot.ts';
import type { Spending } from './spending.ts';
import { stepError } from './step-error.ts';
import type { PendingReply } from './step.ts';

/** A model call that gave nothing usable. */
export interface Try {
  readonly kind: 'try';
  /** The step that it was for. */
  readonly step: number;
  readonly node: NodeName;
  readonly reason: Phrase;
  readonly reply?: string;
  readonly usage?: Usage;
  readonly ms: number;
  /** The wait before the next try. */
  readonly waitMs?: number;
}

export interface Asking {
  readonly setup: ModelSetup;
  /** The replies come from a file, and one that lacks a key is taken as it is. */
  readonly scripted?: boolean;
  /** Takes the author's fallback even for a fault that no retry can mend: nobody is there to mend it. */
  readonly unattended?: boolean;
  readonly spending: Spending;
  readonly signal?: AbortSignal;
  readonly onTry?: (attempt: Try) => void;
  readonly onText?: (text: string) => void;
}

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 20_000;
/** An endpoint can refuse a schema, JSON mode, a usage request and a temperature, each once. */
const MOST_ADAPTATIONS = 5;
const ECHOED_LENGTH = 2000;
const QUOTED_LENGTH = 200;

const STOPPED = phrase(
  'Stopped before the reply was complete.',
  '回复完成前已停止。',
  '返答が終わる前に停止しました。',
);

function wait(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', finish);
      resolve();
    };
    const timer = setTimeout(finish, ms);
    signal?.addEventListener('abort', finish);
  });
}

function judge(
  reply: ModelReply,
  pending: PendingReply,
  scripted = false,
): { value: Value } | { refusal: Phrase } {
  if (reply.cutOff) return { refusal: REFUSALS.cutOff };
  const read = readReply(reply.text);
  const refusal = 'value' in read && !scripted ? missingFrom(read.value, pending) : undefined;
  return refusal ? { refusal } : read;
}

function askingAgain(messages: readonly Message[], reply: string, refusal: Phrase): Message[] {
  const echo: Message = { role: 'assistant', content: reply.slice(0, ECHOED_LENGTH).trim() || '(no reply)' };
  const request = `That reply could not be used. ${refusal.en} Answer again with one complete JSON object and nothing else.`;
  return [...messages, echo, { role: 'user', content: request }];
}

function describe({ reason, reply }: Try): Phrase {
  if (reply === undefined) return reason;
  const quoted = JSON.stringify(reply.length > QUOTED_LENGTH ? `${reply.slice(0, QUOTED_LENGTH)}…` : reply);
  return joinPhrases([
    reason,
    phrase(`The reply was: ${quoted}`, `回复内容：${quoted}`, `返答の内容：${quoted}`),
  ]);
}

function fallbackStep(pending: PendingReply): Step | undefined {
  const value = authorsValue(pending, 'fallback');
  return value === undefined
    ? undefined
    : pending.conclude(pending.need.finish(value), { source: 'fallback' });
}

function giveUp(pending: PendingReply, last: Try, tries: number): Step {
  const fallback = fallbackStep(pending);
  if (fallback) return fallback;
  const count = phrase(
    `No usable reply after ${tries === 1 ? '1 try' : `${tries} tries`}.`,
    `尝试 ${tries} 次后仍没有可用的回复。`,
    `${tries} 回試しても使える返答がありませんでした。`,
  );
  throw stepError(pending.node, undefined, joinPhrases([count, describe(last)]));
}

/**
 * The one retry loop. Gives the finished step, or why the budget holds it back, or nothing if it was stopped.
 * Every call that the endpoint receives ends as either a `Try` or the step.
 */
export async function askModel(pending: PendingReply, asking: Asking): Promise<Step | Phrase | undefined> {
  const { setup, scripted, spending, signal, onText } = asking;
  const { flow, node, need } = pending;
  const { model, temperature } = metaOf(flow, node);
  const schema = scripted ? undefined : replySchema(flow, node);
  let messages = need.messages;
  let refused: Try | undefined;
  let started = 0;
  let adaptations = 0;
  const note = (reason: Phrase, details: Partial<Try> = {}): Try => {
    const ms = Date.now() - started;
    const attempt: Try = {
      kind: 'try',
      step: pending.snapshot.step + 1,
      node: pending.name,
      reason,
      ms,
      ...details,
    };
    spending.add(attempt);
    asking.onTry?.(attempt);
    return attempt;
  };

  for (let tries = 1; !signal?.aborted; tries++) {
    const overrun = spending.overrun(setup.budget);
    if (overrun) return overrun;
    const isLast = tries > setup.retries;
    started = Date.now();
    onText?.('');
    let reply: ModelReply;
    try {
      reply = await setup.model({ messages, model, temperature, schema, signal, onText });
    } catch (error) {
      if (signal?.aborted) {
        note(STOPPED);
        break;
      }
      if (!(error instanceof ModelError)) throw error;
      const { retry, retryAfterMs, usage } = error.fault;
      if (retry === 'adapted' && adaptations++ < MOST_ADAPTATIONS) {
        note(error.phrase, { usage });
        tries--;
      } else if (retry === 'never') {
        note(error.phrase, { usage });
        const fallback = asking.unattended ? fallbackStep(pending) : undefined;
        if (fallback) return fallback;
        throw stepError(node, undefined, joinPhrases([error.phrase, refused && describe(refused)]));
      } else if (isLast) {
        return giveUp(pending, note(error.phrase, { usage }), tries);
      } else {
        const waitMs = Math.min(retryAfterMs ?? FIRST_WAIT_MS * 2 ** (tries - 1), LONGEST_WAIT_MS);
        note(error.phrase, { usage, waitMs });
        await wait(waitMs, signal);
      }
      continue;
    }

    const ms = Date.now() - started;
    const verdict = judge(reply, pending, scripted);
    if ('value' in verdict) {
      const call = scripted ? {} : { model: reply.model ?? model ?? setup.name, usage: reply.usage, ms };
      spending.add(call);
      return pending.conclude(need.finish(verdict.value), {
        source: scripted ? 'script' : 'model',
        reply: reply.text,
        ...call,
      });
    }
    refused = note(verdict.refusal, { reply: reply.text, usage: reply.usage, ms });
    if (isLast) return giveUp(pending, refused, tries);
    messages = askingAgain(need.messages, reply.text, verdict.refusal);
  }
  return undefined;
}
