import { type Phrase, UserError } from '../phrase.ts';
import type { Dict } from '../python/value.ts';

export interface Message {
  readonly role: 'system' | 'user' | 'assistant';
  readonly content: string;
}

export interface Usage {
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** In the currency of the profile's prices; absent without prices. */
  readonly cost?: number;
}

export interface ModelRequest {
  readonly messages: readonly Message[];
  /** The node's own choices, from `playgraph.json`. */
  readonly model?: string;
  readonly temperature?: number;
  /** A JSON schema of how later nodes read the reply, for endpoints that take one. */
  readonly schema?: Dict;
  readonly signal?: AbortSignal;
  /** Called with all the text so far, as it streams. */
  readonly onText?: (text: string) => void;
}

export interface ModelReply {
  readonly text: string;
  /** The token limit ended the reply. */
  readonly cutOff?: boolean;
  readonly model?: string;
  readonly usage?: Usage;
}

/** Makes exactly one request, and throws a `ModelError` if it fails. Only the driver tries again. */
export type Model = (request: ModelRequest) => Promise<ModelReply>;

export interface ModelFault {
  /** `later`: back off and ask again. `adapted`: the next request leaves out what was refused, at no cost in tries. */
  readonly retry: 'never' | 'later' | 'adapted';
  /** The server's `Retry-After`, uncapped. */
  readonly retryAfterMs?: number;
  readonly usage?: Usage;
}

export class ModelError extends UserError {
  constructor(
    message: Phrase,
    readonly fault: ModelFault,
  ) {
    super(message);
  }
}
