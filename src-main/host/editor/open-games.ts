import { createHash } from 'node:crypto';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { GameFiles, OpenGame, Polled } from '../../../shared/editor/wire.ts';
import { phrase, UserError } from '../../../shared/phrase.ts';
import { readFolder, type Folder } from '../folder/index.ts';

const NOT_OPEN = phrase(
  'That game is not open. Open it again.',
  '该游戏未打开。请重新打开。',
  'そのゲームは開かれていません。開き直してください。',
);

const NOTHING: Folder = { texts: new Map(), unreadable: new Map() };

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return [path, ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return path;
  }
}

interface Entry {
  readonly dir: string;
  /** The files last read and the folders above them, whose times tell of files added. */
  watched: readonly string[];
}

/** The folders that the page has opened: the only ones whose files it may read or write. */
export class OpenGames {
  private readonly entries = new Map<string, Entry>();

  open(folder: string): OpenGame {
    const dir = realpathSync(folder);
    const id = digest(dir);
    if (!this.entries.has(id)) this.entries.set(id, { dir, watched: [] });
    return { id, dir, name: basename(dir) };
  }

  folderOf(id: string): string {
    return this.entryOf(id).dir;
  }

  read(id: string): GameFiles {
    const entry = this.entryOf(id);
    const { texts, unreadable } = existsSync(entry.dir) ? readFolder(entry.dir) : NOTHING;
    const watched = new Set(['.']);
    for (let path of [...texts.keys(), ...unreadable.keys()]) {
      for (; !watched.has(path); path = dirname(path)) watched.add(path);
    }
    entry.watched = [...watched];
    return { texts: [...texts], unreadable: [...unreadable] };
  }

  /** Stamps are taken before reading, so a write during the read shows at the next poll. */
  poll(id: string, known: string | undefined): Polled {
    const { dir, watched } = this.entryOf(id);
    const revision = digest(watched.map((path) => stampOf(join(dir, path))).join('\n'));
    return revision === known ? { revision } : { revision, files: this.read(id) };
  }

  private entryOf(id: string): Entry {
    const entry = this.entries.get(id);
    if (!entry) throw new UserError(NOT_OPEN);
    return entry;
  }
}
