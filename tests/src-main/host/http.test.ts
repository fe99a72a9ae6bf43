import { Hono } from 'hono';
import { afterEach, expect, test, vi } from 'vitest';
import { phrase, UserError } from '../../../shared/phrase.ts';
import { streamLines } from '../../../src-main/host/http.ts';
import { api } from '../../../src-renderer/app/api.ts';

afterEach(() => vi.unstubAllGlobals());

/** Joins the page's `api` to a streaming route, with the bytes arriving one at a time. */
function serve(produce: Parameters<typeof streamLines<unknown>>[1]): void {
  const app = new Hono().post('/lines', (c) => streamLines(c, produce));
  vi.stubGlobal('fetch', async (path: string, init: RequestInit) => {
    const trickle = new TransformStream<Uint8Array, Uint8Array>({
      transform: (bytes, out) => bytes.forEach((byte) => out.enqueue(Uint8Array.of(byte))),
    });
    return new Response(
      (await app.request(path.slice(1), init)).body!.pipeThrough(trickle, {
        signal: init.signal ?? undefined,
      }),
    );
  });
}

test('messages arrive whole and in order, and then the error that ended them', async () => {
  const fault = phrase('No.', '不行。', 'だめです。');
  serve(async (send) => {
    send('怪談\n🎲');
    await new Promise(setImmediate);
    send({ error: 'only data' });
    throw new UserError(fault);
  });
  const messages: unknown[] = [];
  await expect(api.stream('/lines', {}, (message) => messages.push(message))).rejects.toMatchObject({
    phrase: fault,
  });
  expect(messages).toEqual(['怪談\n🎲', { error: 'only data' }]);
});

test('the route learns when the page stops listening', async () => {
  const stopped = vi.fn();
  serve(async (send, signal) => {
    send('first');
    await new Promise((resolve) => signal.addEventListener('abort', resolve));
    stopped();
  });
  const page = new AbortController();
  await api.stream('/lines', {}, () => page.abort(), page.signal);
  await expect.poll(() => stopped).toHaveBeenCalled();
});
