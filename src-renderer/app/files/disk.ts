import { changesBetween } from '../../../shared/editor/changes.ts';
import type { Change, GameFiles } from '../../../shared/editor/wire.ts';
import { readFlow } from '../../../shared/flow/read.ts';
import type { Flow, GameTexts, Problem } from '../../../shared/flow/types.ts';
import { writeFlow } from '../../../shared/flow/write.ts';

interface Disk {
  texts: GameTexts;
  unreadable: ReadonlyMap<string, Problem>;
  /** Files that another program has added since the game was opened. */
  readonly foreign: Set<string>;
}

/** What the open game's folder held when it was last read or written. */
export const disk: Disk = { texts: new Map(), unreadable: new Map(), foreign: new Set() };

export function setDisk({ texts, unreadable }: GameFiles): void {
  disk.texts = new Map(texts);
  disk.unreadable = new Map(unreadable);
}

/** What saving the flow would change. Undoing to before a foreign file appeared is no reason to delete it. */
export function unsavedChanges(flow: Flow): Change[] {
  return changesBetween(disk.texts, writeFlow(flow)).filter(
    ({ path, after }) => after !== null || !disk.foreign.has(path) || flow.source.has(path),
  );
}

/** A flow from texts that stand in for the disk's. */
export function reread(texts: GameTexts): Flow {
  return readFlow(texts, new Map([...disk.unreadable].filter(([path]) => !texts.has(path))));
}

let queue: Promise<unknown> = Promise.resolve();

/** Opening, saving, reloading and keeping the draft take turns, so that each sees `disk` as the last one left it. */
export function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  const result = queue.then(task);
  queue = result.catch(() => {});
  return result;
}
