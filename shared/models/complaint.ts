import type { FaultKind } from './faults.ts';

/** An error as a server reports it: by status, in a body or in a stream's event. */
export interface Complaint {
  readonly status?: number;
  readonly code: string;
  readonly message: string;
  readonly retryAfterMs?: number;
}

type Fields = Partial<Record<string, unknown>>;

export function fieldsOf(data: unknown): Fields {
  return typeof data === 'object' && data !== null ? (data as Fields) : {};
}

export function parseBody(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function retryAfterMs(headers: Headers | undefined): number | undefined {
  const milliseconds = headers?.get('retry-after-ms');
  if (milliseconds && Number(milliseconds) >= 0) return Number(milliseconds);
  const header = headers?.get('retry-after');
  if (!header) return undefined;
  const delay = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return Number.isNaN(delay) ? undefined : Math.max(0, delay);
}

/** Reads the forms that servers use: `{error: {message}}`, `{error: "…"}`, `{message}`, `{detail}` and plain text. */
export function complaintOf(body: unknown, response?: Response): Complaint {
  const outer = fieldsOf(Array.isArray(body) ? body[0] : body);
  const error = fieldsOf(outer.error ?? outer);
  const said = error.message ?? error.detail ?? outer.error ?? body ?? '';
  const message = typeof said === 'string' ? said : JSON.stringify(said);
  const innerStatus = Number(error.code) >= 400 && Number(error.code) < 600 ? Number(error.code) : undefined;
  return {
    status: response && !response.ok ? response.status : innerStatus,
    code: [error.code, error.type, error.param].filter((part) => typeof part === 'string').join(' '),
    message: message.trimStart().startsWith('<') ? '' : message,
    retryAfterMs: retryAfterMs(response?.headers),
  };
}

export function classify({ status, code, message, retryAfterMs }: Complaint, sentKey: boolean): FaultKind {
  const words = `${code} ${message.slice(0, 2000)}`;
  if (/insufficient_quota|billing_hard_limit/.test(words)) return 'noCredit';
  if (status === 402) return retryAfterMs === undefined ? 'noCredit' : 'busy';
  if (status === 401 || status === 403 || /invalid_api_key/.test(code)) {
    return sentKey ? 'wrongKey' : 'keyWanted';
  }
  if (status === 408 || status === 409 || status === 429 || status === 503) return 'busy';
  if (status === 413 || /context.(length|size|window)|exceed_context|prompt is too long/i.test(words)) {
    return 'promptTooLong';
  }
  if (status === undefined || status >= 500) return 'broken';
  // A browser reports a redirect that it was told not to follow as status 0.
  if (status < 400) return 'redirected';
  if (/content_(filter|policy)/.test(code)) return 'filtered';
  const noModel = /model_not_found|model not exist|not a valid model/i.test(words);
  return status === 404 || status === 405 || noModel ? 'notFound' : 'refused';
}
