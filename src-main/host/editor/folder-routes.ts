import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Hono } from 'hono';
import * as z from 'zod';
import type { Listing } from '../../../shared/editor/wire.ts';
import { phrase, UserError } from '../../../shared/phrase.ts';
import { readBody } from '../http.ts';

const MAX_FOLDERS = 2000;
const SIGNS_OF_A_GAME = ['modules.json', 'playgraph.json', 'module_output', 'prompt'];

const BAD_NAME = phrase(
  "A folder's name can't be empty, start or end with a dot, or hold any of / \\ : * ? \" < > |",
  '文件夹名不能为空，不能以点开头或结尾，也不能包含 / \\ : * ? " < > |',
  'フォルダー名は空にできません。先頭と末尾のドット、および / \\ : * ? " < > | は使えません。',
);

/** A path as people type or paste it: perhaps quoted, perhaps from `~`. */
export function typedPath(text: string): string {
  return resolve(text.replace(/^"(.*)"$/, '$1').replace(/^~(?=$|[\\/])/, homedir));
}

/** The path of a new folder, whose name must be good on every system. */
export function childPath(parent: string, name: string): string {
  if (/^$|^\.|\.$|[\\/:*?"<>|\p{Cc}]/u.test(name.trim())) throw new UserError(BAD_NAME);
  return join(typedPath(parent), name.trim());
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function nearestFolder(path: string): string {
  return isFolder(path) || dirname(path) === path ? path : nearestFolder(dirname(path));
}

function list(dir: string): Listing {
  const names = readdirSync(dir, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() || (entry.isSymbolicLink() && isFolder(join(dir, entry.name))))
    .map((entry) => entry.name)
    .filter((name) => !name.startsWith('.'))
    .sort(new Intl.Collator(undefined, { numeric: true }).compare);
  return {
    dir,
    parent: dirname(dir) === dir ? undefined : dirname(dir),
    folders: names.slice(0, MAX_FOLDERS).map((name) => ({
      name,
      dir: join(dir, name),
      game: SIGNS_OF_A_GAME.some((sign) => existsSync(join(dir, name, sign))),
    })),
    partial: names.length > MAX_FOLDERS,
  };
}

/** The folder picker of a browser tab. It sees the names of folders, and no file. */
export function folderRoutes(): Hono {
  return new Hono()
    .post('/list', async (c) => {
      const { dir, nearest } = await readBody(
        c,
        z.object({ dir: z.string(), nearest: z.boolean().optional() }),
      );
      return c.json(list(nearest ? nearestFolder(typedPath(dir)) : typedPath(dir)));
    })
    .post('/create', async (c) => {
      const { parent, name } = await readBody(c, z.object({ parent: z.string(), name: z.string() }));
      const dir = childPath(parent, name);
      mkdirSync(dir, { recursive: true });
      return c.json(list(dir));
    });
}
