import { existsSync, lstatSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { Change, RecoveryDraft } from '../../../shared/editor/wire.ts';
import { privateFolder } from '../folder/index.ts';
import { readPrivateFile, writePrivateFile } from '../private-file.ts';

const VERSION = 1;

export const draftIdSchema = z.uuid();
export const changesSchema = z.array(
  z.object({ path: z.string(), before: z.string().nullable(), after: z.string().nullable() }),
);

/** Opening a game, or closing it unedited, must not add anything to its folder. */
function existingDrafts(dir: string): string | undefined {
  return existsSync(join(dir, '.playgraph', 'drafts')) ? privateFolder(dir, 'drafts') : undefined;
}

/** Each window has a draft of its own, so that none overwrites another's. No changes means no draft. */
export function keepDraft(dir: string, id: string, changes: readonly Change[]): void {
  const folder = changes.length > 0 ? privateFolder(dir, 'drafts') : existingDrafts(dir);
  if (!folder) return;
  const path = join(folder, `${id}.json`);
  // Removing a link first keeps the write inside the game.
  if (changes.length === 0 || isLink(path)) rmSync(path, { force: true });
  if (changes.length > 0) writePrivateFile(path, VERSION, { changes });
}

function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

export function newestDraft(dir: string): RecoveryDraft | undefined {
  const folder = existingDrafts(dir);
  if (!folder) return undefined;
  const [newest] = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith('.json'))
    .map(({ name }) => ({ id: name.slice(0, -'.json'.length), time: lstatSync(join(folder, name)).mtimeMs }))
    .filter(({ id }) => draftIdSchema.safeParse(id).success)
    .sort((a, b) => b.time - a.time);
  const stored =
    newest &&
    readPrivateFile(join(folder, `${newest.id}.json`), VERSION, z.object({ changes: changesSchema }));
  return stored && { ...newest, changes: stored.changes };
}
