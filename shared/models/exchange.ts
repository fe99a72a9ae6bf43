import OpenAI, { APIError } from 'openai';
import { decodeUrlPart, parseBaseUrl, parseKey } from './address.ts';
import { classify, type Complaint, complaintOf, fieldsOf, parseBody } from './complaint.ts';
import { type FaultKind, modelError } from './faults.ts';
import { createScrubber, type Scrubber } from './scrub.ts';
import { DEFAULT_TIMEOUT_SECONDS, type Endpoint } from './setup.ts';
import { ModelError, type Usage } from './types.ts';
import { Watchdog } from './watchdog.ts';

const MAX_RESPONSE_BYTES = 64 * 1024 * 1024;
/** Enough for any plain reply or model list; a stream is not kept beyond it. */
const MAX_KEPT_LENGTH = 8 * 1024 * 1024;

/** An endpoint with its credentials checked. */
export interface Connection {
  readonly url: URL;
  readonly authorization?: string;
  readonly scrub: Scrubber;
  readonly silenceMs: number;
  readonly fetch: typeof fetch;
}

export function connect(endpoint: Endpoint, key: string | undefined, send: typeof fetch): Connection {
  const url = parseBaseUrl(endpoint.baseUrl);
  const token = key ? parseKey(key) : '';
  const login = new TextEncoder().encode(decodeUrlPart(`${url.username}:${url.password}`));
  const basic = url.username || url.password ? btoa(String.fromCharCode(...login)) : '';
  return {
    url,
    authorization: token ? `Bearer ${token}` : basic ? `Basic ${basic}` : undefined,
    scrub: createScrubber(url, [token, basic]),
    silenceMs: (endpoint.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS) * 1000,
    fetch: send,
  };
}

/** The innermost cause, such as `ECONNREFUSED`. */
function causeOf(error: unknown): string {
  const { cause, code, message } = fieldsOf(error);
  return cause ? causeOf(cause) : String(code ?? message ?? '');
}

/** One request through the SDK, watched for silence and size. */
export class Exchange {
  readonly watchdog: Watchdog;
  readonly sdk: OpenAI;
  /** The body so far, since the SDK drops some forms of error and any plain answer to a stream request. */
  body = '';
  private response?: Response;

  constructor(
    private readonly connection: Connection,
    signal?: AbortSignal,
  ) {
    signal?.throwIfAborted();
    const { url } = connection;
    this.sdk = new OpenAI({
      baseURL: url.origin + url.pathname,
      defaultQuery: Object.fromEntries(url.searchParams),
      // The real key is added in `send`. These keep the SDK from taking its own out of the environment.
      apiKey: 'unused',
      organization: null,
      project: null,
      maxRetries: 0,
      timeout: 2 ** 31 - 1,
      logLevel: 'off',
      dangerouslyAllowBrowser: true,
      fetch: (input, init) => this.send(input, init),
    });
    this.watchdog = new Watchdog(connection.silenceMs, signal);
  }

  /** What the server said, if that is what `error` stands for. */
  complaintIn(error: unknown): Complaint | undefined {
    if (this.response?.ok === false) return complaintOf(parseBody(this.body) ?? this.body, this.response);
    return error instanceof APIError && error.error ? complaintOf({ error: error.error }) : undefined;
  }

  fault(kind: FaultKind, complaint?: Partial<Complaint>, usage?: Usage): ModelError {
    const { url, scrub } = this.connection;
    const { status, message = '', retryAfterMs } = complaint ?? {};
    // A redirect's body names the new address, which may hold a secret of its own.
    const said = kind === 'redirected' ? '' : scrub.message(message);
    const detail = [status && `HTTP ${status}`, said].filter(Boolean).join(': ');
    return modelError(kind, url.host, detail, { retryAfterMs, usage });
  }

  /** Whatever was thrown, as a fault that says what to do. */
  explain(error: unknown, usage?: Usage): ModelError {
    if (error instanceof ModelError) return error;
    const complaint = this.complaintIn(error);
    if (complaint) {
      return this.fault(classify(complaint, this.connection.authorization !== undefined), complaint, usage);
    }
    const { verdict } = this.watchdog;
    if (verdict === 'stalled' || verdict === 'endless') return this.fault(verdict, {}, usage);
    if (error instanceof SyntaxError) return this.fault('notAnApi', {}, usage);
    return this.fault(this.response ? 'endedEarly' : 'unreachable', { message: causeOf(error) }, usage);
  }

  private async send(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
    const { authorization, fetch: send } = this.connection;
    // Built afresh: the SDK would add OPENAI_CUSTOM_HEADERS for any address, and facts about this machine.
    const headers = new Headers({ accept: 'application/json, text/event-stream' });
    // llama-server drops a connection that it has offered to keep, which would cost the next call a try.
    headers.set('connection', 'close');
    if (init?.body) headers.set('content-type', 'application/json');
    if (authorization) headers.set('authorization', authorization);
    const { signal } = this.watchdog.controller;
    const response = await send(input, { ...init, headers, signal, redirect: 'manual' });
    this.response = response;
    this.watchdog.heardBytes();
    if (!response.body) return response;
    return new Response(response.body.pipeThrough(this.listener(), { signal }), {
      status: response.status,
      headers: response.headers,
    });
  }

  private listener(): TransformStream<Uint8Array, Uint8Array> {
    const decoder = new TextDecoder();
    let bytes = 0;
    return new TransformStream({
      transform: (chunk, output) => {
        this.watchdog.heardBytes();
        bytes += chunk.length;
        if (bytes > MAX_RESPONSE_BYTES) return this.watchdog.end('endless');
        if (this.body.length < MAX_KEPT_LENGTH) this.body += decoder.decode(chunk, { stream: true });
        output.enqueue(chunk);
      },
    });
  }
}
