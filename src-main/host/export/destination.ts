// An export replaces nothing but an earlier export that nobody has changed, which it knows by its checksums.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmdirSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import type { GameTexts } from '../../../shared/flow/types.ts';
import { phrase, UserError } from '../../../shared/phrase.ts';
import { commitFiles } from '../folder/commit.ts';
import { isWithin, realLocation } from '../folder/inside.ts';
import { writing } from '../folder/system-error.ts';
import { CLUTTER } from '../folder/templates.ts';

const MANIFEST = '.playgraph-export';
const manifestSchema = z.object({ version: z.literal(1), files: z.array(z.tuple([z.string(), z.string()])) });

function checksum(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

function notOurs(out: string): UserError {
  return new UserError(
    phrase(
      `${out} exists, and is not an unchanged Playgraph export of this kind, so it is left alone. Choose another path, or delete it first.`,
      `${out} 已存在，且不是未经改动的同类 Playgraph 导出，因此不会覆盖。请换一个路径，或先删除它。`,
      `${out} はすでにあり、未変更の同種の Playgraph エクスポートではないため、上書きしません。別のパスにするか、先に削除してください。`,
    ),
  );
}

/** Where `out` really is. Throws if that is inside the game. */
export function destinationOf(out: string, gameDir: string): string {
  const real = writing(out, () => realLocation(out));
  if (real === undefined) throw notOurs(out);
  if (!isWithin(realLocation(gameDir) ?? gameDir, real)) return real;
  throw new UserError(
    phrase(
      `${out} is inside the game's folder. Export to a place outside it.`,
      `${out} 位于游戏文件夹之内。请导出到它之外的位置。`,
      `${out} はゲームフォルダーの中です。外の場所にエクスポートしてください。`,
    ),
  );
}

function readManifest(folder: string): Map<string, string> | undefined {
  try {
    return new Map(manifestSchema.parse(JSON.parse(readFileSync(join(folder, MANIFEST), 'utf8'))).files);
  } catch {
    return undefined;
  }
}

/** The files and subfolders of an earlier export. Throws if the folder holds anything else. */
function earlierExport(folder: string): { files: string[]; folders: string[] } {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) throw notOurs(folder);
  if (!stats || readdirSync(folder).every((name) => CLUTTER.has(name))) return { files: [], folders: [] };
  const manifest = readManifest(folder);
  if (!manifest) throw notOurs(folder);
  const folders: string[] = [];
  const files: string[] = [];
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    const path = relative(folder, file).replaceAll(sep, '/');
    if (entry.isDirectory()) folders.push(file);
    else if (entry.isFile() && manifest.has(path) && manifest.get(path) === checksum(readFileSync(file)))
      files.push(path);
    else if (path !== MANIFEST && !CLUTTER.has(entry.name)) throw notOurs(folder);
  }
  if (files.length !== manifest.size) throw notOurs(folder);
  return { files, folders };
}

export function writeFolderExport(folder: string, texts: GameTexts): void {
  writing(folder, () => {
    const earlier = earlierExport(folder);
    const changes = new Map<string, Uint8Array | undefined>(earlier.files.map((path) => [path, undefined]));
    for (const [path, text] of texts) changes.set(path, Buffer.from(text));
    const files = Array.from(texts, ([path, text]) => [path, checksum(text)]);
    changes.set(MANIFEST, Buffer.from(`${JSON.stringify({ version: 1, files })}\n`));
    mkdirSync(folder, { recursive: true });
    commitFiles(folder, changes);
    for (const old of earlier.folders.sort().reverse()) if (readdirSync(old).length === 0) rmdirSync(old);
  });
}

/** A one-file export ends in a comment with the checksum of the rest. `comment` gives that format's spelling. */
export function writeFileExport(file: string, text: string, comment: (words: string) => string): void {
  const sealOf = (body: string): string => `${comment(`playgraph-export 1 ${checksum(body)}`)}\n`;
  writing(file, () => {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) throw notOurs(file);
    if (stats?.size) {
      const old = readFileSync(file, 'utf8');
      const body = old.slice(0, -sealOf('').length);
      if (old !== body + sealOf(body)) throw notOurs(file);
    }
    mkdirSync(dirname(file), { recursive: true });
    writeFileAtomic.sync(file, text + sealOf(text));
  });
}
