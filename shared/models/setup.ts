import type { Model } from './types.ts';

/** Per million tokens, in any one currency. */
export interface Prices {
  readonly input: number;
  readonly output: number;
}

/** A run pauses when it has used either amount. */
export interface Budget {
  readonly tokens?: number;
  readonly cost?: number;
}

/** What a run needs to call a model. Make one for each run: the model remembers what its endpoint refused. */
export interface ModelSetup {
  readonly model: Model;
  /** The model's name, for labels. Never an address or a key. */
  readonly name: string;
  /** All further tries for one step. */
  readonly retries: number;
  readonly budget?: Budget;
  readonly prices?: Prices;
}

export const DEFAULT_RETRIES = 3;
export const MAX_RETRIES = 100;
export const DEFAULT_TIMEOUT_SECONDS = 120;
export const MAX_TIMEOUT_SECONDS = 86_400;

/** `auto` tries a schema, then JSON mode, then neither. `schema` and `object` use only that one. */
export const JSON_MODES = ['auto', 'schema', 'object', 'off'] as const;
export type JsonMode = (typeof JSON_MODES)[number];

export const TOKEN_LIMIT_NAMES = ['max_tokens', 'max_completion_tokens'] as const;
export type TokenLimitName = (typeof TOKEN_LIMIT_NAMES)[number];

/** An OpenAI-compatible server, and how to talk to it. */
export interface Endpoint {
  readonly baseUrl: string;
  readonly model: string;
  readonly jsonMode?: JsonMode;
  readonly maxTokens?: number;
  readonly tokenLimitName?: TokenLimitName;
  /** The longest silence. */
  readonly timeoutSeconds?: number;
  readonly prices?: Prices;
}
