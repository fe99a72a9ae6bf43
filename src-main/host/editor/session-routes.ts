import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { Hono } from 'hono';
import * as z from 'zod';
import { version } from '../../../package.json';
import type { Session } from '../../../shared/editor/wire.ts';
import type { HostContext } from '../context.ts';
import { describeError } from '../errors.ts';
import { readBody } from '../http.ts';
import { gamesDir } from '../paths.ts';
import {
  changePreferences,
  DEFAULTS,
  preferencesSchema,
  readPreferences,
  type Stored,
} from './preferences.ts';

export function sessionRoutes({ settingsDir }: HostContext, start: string | undefined): Hono {
  const sessionOf = ({ recent, ...preferences }: Stored): Session => ({
    version,
    preferences,
    recent: recent.filter((dir) => existsSync(dir)).map((dir) => ({ dir, name: basename(dir) })),
    gamesDir: gamesDir(),
    start,
  });
  return new Hono()
    .get('/', (c) => {
      try {
        return c.json(sessionOf(readPreferences(settingsDir)));
      } catch (error) {
        return c.json({ ...sessionOf(DEFAULTS), warning: describeError(error) });
      }
    })
    .post('/preferences', async (c) => {
      const change = await readBody(c, preferencesSchema.partial());
      changePreferences(settingsDir, () => change);
      return c.json({});
    })
    .post('/forget', async (c) => {
      const { dir } = await readBody(c, z.object({ dir: z.string() }));
      changePreferences(settingsDir, ({ recent }) => ({ recent: recent.filter((other) => other !== dir) }));
      return c.json({});
    });
}
