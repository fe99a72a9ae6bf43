import { APIError } from 'openai';
import { Stream } from 'openai/streaming';
import { classify, fieldsOf, parseBody } from './complaint.ts';
import { Dialect, type Wording } from './dialect.ts';
import { connect, Exchange } from './exchange.ts';
import type { FaultKind } from './faults.ts';
import { MAX_REPLY_LENGTH } from './reply.ts';
import type { Endpoint } from './setup.ts';
import { Transcript } from './transcript.ts';
import type { Model } from './types.ts';

const FAILED_FINISHES = new Map<string, FaultKind>([
  ['content_filter', 'filtered'],
  ['insufficient_system_resource', 'busy'],
  ['error', 'broken'],
  ['abort', 'endedEarly'],
]);

/** Reads a stream, or the plain body that some servers send in its place. */
async function receive(
  exchange: Exchange,
  { body }: Wording,
  reply: Transcript,
  onText: () => void,
): Promise<void> {
  const { sdk, watchdog } = exchange;
  const response = await sdk.chat.completions.create(body).asResponse();
  if (!response.body) throw exchange.fault('notAnApi');
  for await (const chunk of Stream.fromSSEResponse(response, new AbortController(), sdk)) {
    const before = reply.text.length;
    if (reply.add(chunk)) watchdog.heardToken();
    if (reply.text.length > MAX_REPLY_LENGTH) return watchdog.end('endless');
    if (reply.text.length > before) onText();
    if (reply.finishReason) watchdog.awaitUsage();
    if (reply.finishReason && fieldsOf(chunk).usage) return;
  }
  if (reply.begun || watchdog.controller.signal.aborted) return;
  const plain = parseBody(exchange.body);
  reply.add(plain);
  const { error } = fieldsOf(plain);
  if (error) throw new APIError(undefined, error, undefined, undefined);
  if (!reply.begun && /^\s*(?:data:|:|$)/.test(exchange.body)) return;
  if (!reply.begun) throw exchange.fault('notAnApi');
  reply.finishReason ??= 'stop';
  onText();
}

/**
 * A model behind an OpenAI-compatible endpoint. Each call is one request; an abort closes it and throws the
 * signal's reason. What the endpoint refuses is remembered for as long as the model is kept.
 */
export function createModel(endpoint: Endpoint, key: string | undefined, send: typeof fetch): Model {
  const connection = connect(endpoint, key, send);
  const { scrub } = connection;
  const dialects = new Map<string, Dialect>();

  return async (request) => {
    const name = request.model || endpoint.model;
    const dialect = dialects.get(name) ?? new Dialect(endpoint, name);
    dialects.set(name, dialect);
    const wording = dialect.word(request);
    const reply = new Transcript(endpoint.prices);
    const exchange = new Exchange(connection, request.signal);
    let failure: unknown;
    try {
      await receive(exchange, wording, reply, () => {
        if (!request.signal?.aborted) request.onText?.(scrub.unfinished(reply.text));
      });
    } catch (error) {
      failure = error;
    } finally {
      exchange.watchdog.close();
    }
    request.signal?.throwIfAborted();

    // Once the model has finished, a connection that breaks costs only the usage.
    const { finishReason, usage } = reply;
    if (finishReason) {
      const fault = FAILED_FINISHES.get(finishReason);
      if (fault) throw exchange.fault(fault, {}, usage);
      const model = scrub.reply(reply.model ?? name);
      return { text: scrub.reply(reply.text), cutOff: finishReason === 'length', model, usage };
    }
    const complaint = exchange.complaintIn(failure);
    const badRequest = complaint?.status === 400 || complaint?.status === 422;
    if (badRequest && classify(complaint, true) === 'refused' && dialect.adapt(wording, complaint)) {
      throw exchange.fault('adapted', complaint, usage);
    }
    throw exchange.explain(failure, usage);
  };
}

/** The names of the endpoint's models, sorted. */
export async function listModels(
  endpoint: Endpoint,
  key: string | undefined,
  send: typeof fetch,
  signal?: AbortSignal,
): Promise<string[]> {
  const connection = connect(endpoint, key, send);
  const exchange = new Exchange(connection, signal);
  try {
    const response = await exchange.sdk.models.list().asResponse();
    const { data } = fieldsOf(await response.json());
    // Ollama lists `null` until a model has been pulled.
    if (data === null) return [];
    if (!Array.isArray(data)) throw exchange.fault('notAnApi');
    const names = data.map((model) => fieldsOf(model).id).filter((id) => typeof id === 'string');
    return [...new Set(names.map(connection.scrub.reply))].sort();
  } catch (error) {
    signal?.throwIfAborted();
    throw exchange.explain(error);
  } finally {
    exchange.watchdog.close();
  }
}
