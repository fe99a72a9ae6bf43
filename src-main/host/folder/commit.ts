// Changes several files as one. The new contents are first written in full to a staging folder; a plan
// then commits them, and they are moved into place. A failure puts the old files back. After a crash,
// the next reader drops an uncommitted save or finishes a committed one.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { isRunning } from '../processes.ts';
import { insidePath } from './inside.ts';
import { writing } from './system-error.ts';

/** Each file's new bytes, by its path in the game; undefined removes it. */
export type FileChanges = ReadonlyMap<string, Uint8Array | undefined>;

interface Plan {
  readonly version: 1;
  readonly files: readonly { readonly path: string; readonly remove: boolean }[];
}

const STAGE = /^\.playgraph-saving-(\d+)-\w+$/;
const PLAN = 'plan';

/** Reading anything but a plain file, such as a pipe, could wait for ever. */
export function bytesIfPresent(file: string): Buffer | undefined {
  return fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file) : undefined;
}

function writeDurably(file: string, bytes: Uint8Array | string, mode?: number): void {
  const descriptor = fs.openSync(file, 'wx');
  try {
    fs.writeFileSync(descriptor, bytes);
    if (mode !== undefined) fs.fchmodSync(descriptor, mode);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function keepOld(target: string, copy: string): void {
  try {
    fs.linkSync(target, copy);
  } catch {
    // Not every file system has hard links.
    fs.copyFileSync(target, copy);
  }
}

function moveIntoPlace(staged: string, target: string, remove: boolean): void {
  if (remove) return fs.rmSync(target, { force: true });
  fs.mkdirSync(dirname(target), { recursive: true });
  fs.renameSync(staged, target);
}

function discard(stage: string): void {
  try {
    // The plan goes first: a stage that is half removed must not look committed.
    fs.rmSync(join(stage, PLAN), { force: true });
    fs.rmSync(stage, { recursive: true, force: true });
  } catch {
    // The files are as they should be, and the next reader clears this away.
  }
}

export function commitFiles(dir: string, changes: FileChanges): void {
  if (changes.size === 0) return;
  // Removals go first, since a file system that ignores case takes a.json and A.json for one file.
  const ordered = [...changes].sort(([, a], [, b]) => Number(a !== undefined) - Number(b !== undefined));
  const files = ordered.map(([path, bytes]) => ({
    path,
    bytes,
    target: writing(path, () => insidePath(dir, path)),
  }));
  const name = files
    .map(({ path }) => path)
    .slice(0, 3)
    .join(', ');
  const stage = writing(name, () => fs.mkdtempSync(join(dir, `.playgraph-saving-${process.pid}-`)));
  let moved = 0;
  try {
    files.forEach(({ path, bytes, target }, index) =>
      writing(path, () => {
        const old = fs.statSync(target, { throwIfNoEntry: false });
        if (old) fs.accessSync(target, fs.constants.W_OK);
        if (old) keepOld(target, join(stage, `${index}.old`));
        if (bytes) writeDurably(join(stage, `${index}.new`), bytes, old && old.mode & 0o777);
      }),
    );
    const plan: Plan = { version: 1, files: files.map(({ path, bytes }) => ({ path, remove: !bytes })) };
    writing(name, () => writeDurably(join(stage, PLAN), JSON.stringify(plan)));
    for (const { path, bytes, target } of files) {
      writing(path, () => moveIntoPlace(join(stage, `${moved}.new`), target, !bytes));
      moved++;
    }
  } catch (error) {
    try {
      for (const [index, { target }] of [...files.slice(0, moved).entries()].reverse()) {
        const old = join(stage, `${index}.old`);
        moveIntoPlace(old, target, !fs.existsSync(old));
      }
    } finally {
      discard(stage);
    }
    throw error;
  }
  discard(stage);
}

function finish(dir: string, stage: string): void {
  const entries = fs.readdirSync(stage, { withFileTypes: true });
  // A game from a stranger may come with a made-up stage, whose links would lead anywhere.
  if (!entries.every((entry) => entry.isFile())) return;
  const plan = JSON.parse(fs.readFileSync(join(stage, PLAN), 'utf8')) as Plan;
  if (plan.version !== 1) return;
  plan.files.forEach(({ path, remove }, index) => {
    const staged = join(stage, `${index}.new`);
    if (!/^(?!\.)((?![/\\]\.).)*\.json$/i.test(path) || (!remove && !fs.existsSync(staged))) return;
    const target = insidePath(dir, path);
    const [old, now] = [join(stage, `${index}.old`), target].map(bytesIfPresent);
    const untouchedSince = old && now ? old.equals(now) : old === now;
    if (untouchedSince) moveIntoPlace(staged, target, remove);
  });
}

export function finishInterruptedSaves(dir: string): void {
  for (const entry of fs.existsSync(dir) ? fs.readdirSync(dir, { withFileTypes: true }) : []) {
    const pid = Number(STAGE.exec(entry.name)?.[1]);
    if (!pid || !entry.isDirectory() || (pid !== process.pid && isRunning(pid))) continue;
    const stage = join(dir, entry.name);
    try {
      finish(dir, stage);
    } catch {
      // With no whole plan, the save was never committed and no file was touched.
    }
    discard(stage);
  }
}
