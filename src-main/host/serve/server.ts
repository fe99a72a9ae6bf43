// The bridge's HTTP side: the token, the limits, and one request at a time for each player.
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono, type Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { phrase, UserError } from '../../../shared/phrase.ts';
import { JsonError, parseJson, stringifyJson } from '../../../shared/python/json.ts';
import type { Value } from '../../../shared/python/value.ts';
import { describeError } from '../errors.ts';
import { decodeText } from '../folder/encoding.ts';
import { exchange, refusal, type Players, type Reply } from './exchange.ts';

export const LOOPBACK = '127.0.0.1';
const MAX_BODY_MB = 4;
const MAX_PLAYERS = 1000;
const MAX_NAME_LENGTH = 100;
const MAX_QUEUED = 64;
const LOOPBACK_NAMES = /^(127\.\d+\.\d+\.\d+|localhost|\[::1\]|::1)$/i;

export interface Address {
  readonly host: string;
  /** 0 picks a free one. */
  readonly port: number;
  readonly token: string;
}

export interface Bridge {
  readonly url: string;
  readonly address: Address;
  close(): Promise<void>;
}

export function newToken(): string {
  return randomBytes(16).toString('hex');
}

function send({ status, body }: Reply): Response {
  return new Response(stringifyJson(body), {
    status,
    headers: { 'Content-Type': 'application/json; charset=utf-8' },
  });
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

function gate(c: Context, { host, token }: Address): Reply | undefined {
  const { hostname, origin, pathname } = new URL(c.req.url);
  const foreignHost = LOOPBACK_NAMES.test(host) && !LOOPBACK_NAMES.test(hostname);
  if (foreignHost || (c.req.header('Origin') ?? origin) !== origin) {
    return refusal(403, 'The bridge takes no requests from web pages or under another host name.');
  }
  if (!timingSafeEqual(digest(pathname.replace(/^\/|\/$/g, '')), digest(token))) {
    return refusal(403, 'The token is missing or wrong. Use the whole URL that Playgraph printed.');
  }
  if (c.req.method !== 'POST' && c.req.method !== 'DELETE') {
    return refusal(405, 'POST a JSON body to play, or DELETE to start the player afresh.');
  }
  if ((c.req.query('player') ?? '').length <= MAX_NAME_LENGTH) return undefined;
  return refusal(400, `A player's name may have at most ${MAX_NAME_LENGTH} characters.`);
}

async function bodyOf(c: Context): Promise<{ value: Value } | Reply> {
  try {
    return { value: parseJson(decodeText(new Uint8Array(await c.req.arrayBuffer()), 'The body')) };
  } catch (error) {
    if (error instanceof JsonError) return refusal(400, `The body is not valid JSON. ${error.message}`);
    if (error instanceof UserError) return refusal(400, error.message);
    throw error;
  }
}

function routes(players: Players, address: Address, onReply?: (player: string, reply: Reply) => void): Hono {
  const queues = new Map<string, { last: Promise<unknown>; length: number }>();
  const inTurn = async (player: string, work: () => Promise<Reply>): Promise<Reply> => {
    const queue = queues.get(player) ?? { last: Promise.resolve(), length: 0 };
    if (queue.length >= MAX_QUEUED)
      return refusal(429, `This player already has ${MAX_QUEUED} requests waiting.`);
    const isNew = !players.snapshotOf(player) && queue.length === 0;
    const arriving = [...queues.keys()].filter((name) => !players.snapshotOf(name)).length;
    if (isNew && players.count + arriving >= MAX_PLAYERS) {
      return refusal(429, `The bridge keeps at most ${MAX_PLAYERS} players. DELETE one that has finished.`);
    }
    const result = queue.last.then(work);
    queues.set(player, Object.assign(queue, { last: result.catch(() => {}), length: queue.length + 1 }));
    try {
      return await result;
    } finally {
      if (--queue.length === 0) queues.delete(player);
    }
  };

  const tooLarge = (): Response => {
    const response = send(refusal(413, `The body is larger than the limit of ${MAX_BODY_MB} MB.`));
    // The rest of the body is never read, so the connection can't carry another request.
    response.headers.set('Connection', 'close');
    return response;
  };
  return new Hono()
    .use(async (c, next) => {
      const refused = gate(c, address);
      return refused ? send(refused) : next();
    })
    .delete('*', async (c) => {
      const player = c.req.query('player') ?? '';
      const forget = async (): Promise<Reply> => {
        players.forget(player);
        return { status: 200, body: new Map([['status', 'reset']]) };
      };
      return send(await inTurn(player, forget));
    })
    .post('*', bodyLimit({ maxSize: MAX_BODY_MB * 2 ** 20, onError: tooLarge }), async (c) => {
      const player = c.req.query('player') ?? '';
      const body = await bodyOf(c);
      const reply =
        'status' in body
          ? body
          : await inTurn(player, () => exchange(players, player, body.value, c.req.raw.signal));
      onReply?.(player, reply);
      return send(reply);
    })
    .onError((error) => send(refusal(500, describeError(error).en)));
}

export async function startBridge(
  players: Players,
  address: Address,
  onReply?: (player: string, reply: Reply) => void,
): Promise<Bridge> {
  const server = createServer(
    getRequestListener(routes(players, address, onReply).fetch, { overrideGlobalObjects: false }),
  );
  try {
    await once(server.listen(address.port, address.host), 'listening');
  } catch (error) {
    const place = `${address.host}:${address.port} (${(error as NodeJS.ErrnoException).code})`;
    throw new UserError(
      phrase(
        `Can't listen on ${place}. Stop what uses that port, or choose another.`,
        `无法监听 ${place}。请停止占用该端口的程序，或换一个端口。`,
        `${place} で待ち受けできません。そのポートを使っているものを止めるか、別のポートを選んでください。`,
      ),
    );
  }
  const { port } = server.address() as AddressInfo;
  const host = address.host.includes(':') ? `[${address.host}]` : address.host;
  return {
    url: `http://${host}:${port}/${address.token}`,
    address: { ...address, port },
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}
