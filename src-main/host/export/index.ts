import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { Hono } from 'hono';
import * as z from 'zod';
import { FORMATS, LAYOUTS } from '../../../shared/flow/export/index.ts';
import { readFlow } from '../../../shared/flow/read.ts';
import type { HostContext } from '../context.ts';
import { readFolder } from '../folder/index.ts';
import { gameTextsSchema, readBody } from '../http.ts';
import { exportGame } from './export-game.ts';

const requestSchema = z.object({
  gameId: z.string(),
  texts: gameTextsSchema,
  format: z.enum(FORMATS),
  layout: z.enum(LAYOUTS),
  keepAdditions: z.boolean(),
  out: z.string().trim().min(1),
});

/** Exports the page's draft, saved or not. A relative path is taken to be beside the game. */
export function exportRoutes(host: HostContext): Hono {
  return new Hono().post('/', async (c) => {
    const { gameId, texts, out, ...options } = await readBody(c, requestSchema);
    const dir = host.folderOf(gameId);
    const flow = readFlow(texts, readFolder(dir).unreadable);
    const absolute = resolve(dirname(dir), out.replace(/^~(?=[/\\])/, homedir));
    return c.json({ path: exportGame(dir, flow, { ...options, out: absolute }) });
  });
}
