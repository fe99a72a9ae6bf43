import type { Context } from 'hono';
import { stream } from 'hono/streaming';
import * as z from 'zod';
import { phrase, UserError } from '../../shared/phrase.ts';
import { describeError } from './errors.ts';

/** A game's texts as they travel: `[path, text][]` on the wire, `GameTexts` once parsed. */
export const gameTextsSchema = z
  .array(z.tuple([z.string(), z.string()]))
  .transform((pairs) => new Map(pairs));

function malformed(detail: string): UserError {
  return new UserError(
    phrase(
      `The request is not valid: ${detail}`,
      `请求无效：${detail}`,
      `リクエストが正しくありません：${detail}`,
    ),
  );
}

export async function readBody<Schema extends z.ZodType>(
  c: Context,
  schema: Schema,
): Promise<z.output<Schema>> {
  const text = await c.req.text();
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    throw malformed('JSON');
  }
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw malformed([issue?.path.join('.'), issue?.message].filter(Boolean).join(': '));
}

/**
 * Answers with one line of JSON for each message sent, for the page's `api.stream`. The response ends when
 * `produce` does, and what it throws is thrown in the page. `signal` aborts when the page goes away.
 */
export function streamLines<Message>(
  c: Context,
  produce: (send: (message: Message) => void, signal: AbortSignal) => Promise<void>,
): Response {
  c.header('Content-Type', 'application/x-ndjson; charset=utf-8');
  return stream(c, async (output) => {
    const gone = new AbortController();
    output.onAbort(() => gone.abort());
    // Lines sent in one turn of the event loop leave in one write.
    let pending = '';
    let written = Promise.resolve();
    const write = (line: object): void => {
      if (gone.signal.aborted) return;
      if (pending === '') {
        written = written.then(async () => {
          await new Promise(setImmediate);
          const lines = pending;
          pending = '';
          await output.write(lines);
        });
      }
      pending += `${JSON.stringify(line)}\n`;
    };
    try {
      await produce((message) => write({ message }), gone.signal);
    } catch (error) {
      write({ error: describeError(error) });
    }
    await written;
  });
}
