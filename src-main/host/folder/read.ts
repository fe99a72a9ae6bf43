import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import {
  MAX_FILE_MEGABYTES,
  MAX_FILES,
  MAX_FOLDER_DEPTH,
  MAX_GAME_MEGABYTES,
} from '../../../shared/flow/limits.ts';
import { mayHoldNodes } from '../../../shared/flow/node-file.ts';
import { pathsReadBy } from '../../../shared/flow/node.ts';
import {
  cleanPath,
  fold,
  isSearched,
  META_FILE,
  NODES_FILE,
  parseOutputPath,
} from '../../../shared/flow/paths.ts';
import { cannotRead, sourceOf } from '../../../shared/flow/source.ts';
import type { GameTexts, Problem } from '../../../shared/flow/types.ts';
import { phrase, UserError, type Phrase } from '../../../shared/phrase.ts';
import { finishInterruptedSaves } from './commit.ts';
import { decodeText, EncodingError } from './encoding.ts';
import { insidePath } from './inside.ts';
import { causeOf } from './system-error.ts';

export interface Folder {
  readonly texts: GameTexts;
  readonly unreadable: ReadonlyMap<string, Problem>;
}

const MEGABYTE = 1024 * 1024;
const TOOL_FOLDERS = new Set(['node_modules', '__pycache__', 'site-packages', '__macosx']);
const NOT_A_FILE = phrase(
  'it is not an ordinary file.',
  '它不是普通文件。',
  '通常のファイルではありません。',
);
const FILE_TOO_LARGE = phrase(
  `it is too large: the limit is ${MAX_FILE_MEGABYTES} MB a file.`,
  `文件太大：单个文件的上限是 ${MAX_FILE_MEGABYTES} MB。`,
  `大きすぎます。1 ファイルの上限は ${MAX_FILE_MEGABYTES} MB です。`,
);
const GAME_TOO_LARGE = phrase(
  `the folder's files are too large together: the limit is ${MAX_GAME_MEGABYTES} MB.`,
  `文件夹内的文件合计太大：上限是 ${MAX_GAME_MEGABYTES} MB。`,
  `フォルダー内のファイルの合計が大きすぎます。上限は ${MAX_GAME_MEGABYTES} MB です。`,
);

function notAGameFolder(dir: string): Phrase {
  return phrase(
    `${dir} is past the limit for a game: ${MAX_FILES} files, ${MAX_FOLDER_DEPTH} folders deep. Open the game's own folder.`,
    `${dir} 超出了游戏的上限：${MAX_FILES} 个文件、${MAX_FOLDER_DEPTH} 层文件夹。请打开游戏自己的文件夹。`,
    `${dir} はゲームの上限（${MAX_FILES} ファイル、${MAX_FOLDER_DEPTH} 階層）を超えています。ゲーム自体のフォルダーを開いてください。`,
  );
}

/** A folder's entries, or none if it can't be listed. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The JSON files under a folder. Links to folders are not followed, for they can loop or lead out. */
function listFiles(dir: string): { files: string[]; links: string[] } {
  const found = { files: [] as string[], links: [] as string[] };
  let seen = 0;
  const visit = (folder: string, depth: number): void => {
    for (const entry of entriesOf(join(dir, folder))) {
      if (++seen > MAX_FILES || depth > MAX_FOLDER_DEPTH) throw new UserError(notAGameFolder(dir));
      const path = folder + entry.name;
      if (entry.isDirectory()) {
        if (isSearched(`${path}/${NODES_FILE}`) && !TOOL_FOLDERS.has(fold(entry.name))) {
          visit(`${path}/`, depth + 1);
        }
      } else if (isSearched(path) || fold(path) === META_FILE) {
        (entry.isSymbolicLink() ? found.links : found.files).push(path);
      }
    }
  };
  visit('', 0);
  return found;
}

/** How the disk spells a path that may be written in another letter case; undefined if it isn't there. */
export function spellingOnDisk(dir: string, path: string): string | undefined {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    const names = entriesOf(parts.length > 0 ? insidePath(dir, parts.join('/')) : dir).map(
      ({ name }) => name,
    );
    const name = names.includes(part) ? part : names.find((other) => fold(other) === fold(part));
    if (name === undefined) return undefined;
    parts.push(name);
  }
  return parts.join('/');
}

function openingOf(file: string): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    const bytes = Buffer.alloc(64 * 1024);
    return bytes.subarray(0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

function problemWith(file: string, error: unknown, bytes?: Buffer): Problem {
  return {
    severity: mayHoldNodes(file, bytes?.toString('latin1').replaceAll('\0', '')) ? 'error' : 'warning',
    file,
    ...(error instanceof EncodingError && { line: error.line }),
    message: error instanceof UserError ? error.phrase : cannotRead(file, causeOf(error)),
  };
}

function sizeOf(file: string): number {
  try {
    return statSync(file).size;
  } catch {
    return 0;
  }
}

/** A game's JSON files and whatever else its nodes read, decoded. */
export function readFolder(dir: string): Folder {
  finishInterruptedSaves(dir);
  const texts = new Map<string, string>();
  const unreadable = new Map<string, Problem>();
  const realFiles = new Set<string>();
  let room = MAX_GAME_MEGABYTES * MEGABYTE;

  const take = (path: string, unlessSeen = false): void => {
    let bytes: Buffer | undefined;
    try {
      const real = insidePath(dir, path);
      if (unlessSeen && realFiles.has(real)) return;
      realFiles.add(real);
      const stats = statSync(real);
      if (!stats.isFile()) throw new UserError(cannotRead(path, NOT_A_FILE));
      const tooLarge = stats.size > MAX_FILE_MEGABYTES * MEGABYTE;
      bytes = tooLarge || stats.size > room ? openingOf(real) : readFileSync(real);
      if (tooLarge || stats.size > room) {
        throw new UserError(cannotRead(path, tooLarge ? FILE_TOO_LARGE : GAME_TOO_LARGE));
      }
      room -= stats.size;
      texts.set(path, decodeText(bytes, path));
    } catch (error) {
      unreadable.set(path, problemWith(path, error, bytes));
    }
  };

  const { files, links } = listFiles(dir);
  // Small files first, so that a heap of large data can't crowd out the game.
  const sized = files.map((path) => ({ path, size: sizeOf(join(dir, path)) }));
  for (const { path } of sized.sort((a, b) => a.size - b.size)) take(path);
  // A link to a file that was read already would bring its nodes in twice.
  for (const path of links) take(path, true);

  const listed: GameTexts = new Map(texts);
  const known = new Set([...texts.keys(), ...unreadable.keys()].map(fold));
  for (const written of new Set([...sourceOf(listed).nodes.values()].flatMap(pathsReadBy))) {
    const path = cleanPath(written);
    if (!path || known.has(fold(path)) || parseOutputPath(path) || /^\.(git|playgraph)\//i.test(path))
      continue;
    known.add(fold(path));
    try {
      const spelled = spellingOnDisk(dir, path);
      if (spelled !== undefined) take(spelled);
    } catch (error) {
      unreadable.set(path, problemWith(path, error));
    }
  }
  return { texts: texts.size === listed.size ? listed : texts, unreadable };
}
