import { existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Hono } from 'hono';
import * as z from 'zod';
import { changesBetween } from '../../../shared/editor/changes.ts';
import type { Opened } from '../../../shared/editor/wire.ts';
import type { HostContext } from '../context.ts';
import { describeError } from '../errors.ts';
import { findGames, openFlow, readFolder, saveTexts } from '../folder/index.ts';
import { createGame, TEMPLATES, type Template } from '../folder/templates.ts';
import { gameTextsSchema, readBody } from '../http.ts';
import { gamesDir, packageRoot } from '../paths.ts';
import { changesSchema, draftIdSchema, keepDraft, newestDraft } from './drafts.ts';
import { childPath, typedPath } from './folder-routes.ts';
import type { OpenGames } from './open-games.ts';
import { noteRecent } from './preferences.ts';

const templateSchema = z.enum(TEMPLATES);

function numbered(dir: string, number: number): string {
  return number === 1 ? dir : `${dir}-${number}`;
}

/** A copy of a template to play. One that nobody has edited is used again, so that copies don't pile up. */
function playableCopy(template: Template): string {
  const original = readFolder(join(packageRoot(), 'examples', template)).texts;
  for (let number = 1; ; number++) {
    const dir = numbered(join(gamesDir(), template), number);
    if (!existsSync(dir)) {
      createGame(template, dir);
      return dir;
    }
    try {
      if (changesBetween(original, readFolder(dir).texts).length === 0) return dir;
    } catch {
      // Whatever has this name is not a copy of the template.
    }
  }
}

export function gameRoutes(host: HostContext, games: OpenGames): Hono {
  function open(folder: string): Opened {
    const found = findGames(folder);
    if (found.length > 1) return { choices: found.map((dir) => ({ dir, name: basename(dir) })) };
    // With no game there, `openFlow` throws the reason.
    const game = games.open(found[0] ?? openFlow(folder).dir);
    const files = games.read(game.id);
    noteRecent(host.settingsDir, game.dir);
    try {
      return { game, files, draft: newestDraft(game.dir) };
    } catch (error) {
      return { game, files, warning: describeError(error) };
    }
  }

  return new Hono()
    .post('/open', async (c) => {
      const { dir } = await readBody(c, z.object({ dir: z.string() }));
      return c.json(open(typedPath(dir)));
    })
    .post('/new', async (c) => {
      const body = await readBody(
        c,
        z.object({
          template: templateSchema,
          parent: z.string(),
          name: z.string(),
          anyNumber: z.boolean().optional(),
        }),
      );
      const wanted = childPath(body.parent, body.name);
      let dir = wanted;
      for (let number = 2; body.anyNumber && existsSync(dir); number++) dir = numbered(wanted, number);
      createGame(body.template, dir);
      return c.json({ dir });
    })
    .post('/playable', async (c) => {
      const { template } = await readBody(c, z.object({ template: templateSchema }));
      return c.json({ dir: playableCopy(template) });
    })
    .post('/:id/poll', async (c) => {
      const { revision } = await readBody(c, z.object({ revision: z.string().optional() }));
      return c.json(games.poll(c.req.param('id'), revision));
    })
    .post('/:id/save', async (c) => {
      const { before, after } = await readBody(
        c,
        z.object({ before: gameTextsSchema, after: gameTextsSchema }),
      );
      const dir = host.folderOf(c.req.param('id'));
      mkdirSync(dir, { recursive: true });
      saveTexts(dir, before, after);
      return c.json({});
    })
    .post('/:id/draft', async (c) => {
      const { id, changes } = await readBody(c, z.object({ id: draftIdSchema, changes: changesSchema }));
      keepDraft(host.folderOf(c.req.param('id')), id, changes);
      return c.json({});
    });
}
