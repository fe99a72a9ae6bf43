// A game's one save: the run that `--resume` takes up, and `module_output/`, which mirrors it.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { OUTPUT_FOLDER } from '../../../shared/flow/paths.ts';
import type { Flow, OutputId } from '../../../shared/flow/types.ts';
import { UserError } from '../../../shared/phrase.ts';
import { sameValue, type Value } from '../../../shared/python/value.ts';
import { newHeader } from '../../../shared/runtime/journal.ts';
import { insidePath, privateFolder } from '../folder/inside.ts';
import { readOutputs, writeOutputs } from '../folder/outputs.ts';
import { entriesOf, spellingOnDisk } from '../folder/read.ts';
import { nameRun, runIds, runPath } from './catalog.ts';
import { readRecord, writeRecord } from './files.ts';
import { lockSave } from './lock.ts';
import { Recorder } from './recorder.ts';

type Replier = 'model' | 'script';

function pointerPath(dir: string): string {
  return join(insidePath(dir, '.playgraph'), 'save.json');
}

/** The run that was played last. */
export function lastRunId(dir: string): string | undefined {
  const { run } = readRecord(pointerPath(dir));
  return runIds(dir).find((id) => id === run);
}

/** Who was to reply in that run, which its journal tells only once a reply has come. */
export function lastReplier(dir: string): Replier | undefined {
  const { replier } = readRecord(pointerPath(dir));
  return replier === 'model' || replier === 'script' ? replier : undefined;
}

function outputFiles(dir: string): [name: string, bytes: Buffer][] {
  const folder = insidePath(dir, spellingOnDisk(dir, OUTPUT_FOLDER) ?? OUTPUT_FOLDER);
  const names = entriesOf(folder).flatMap((entry) =>
    entry.isFile() && /\.json$/i.test(entry.name) ? entry.name : [],
  );
  return names.sort().map((name) => [name, readFileSync(join(folder, name))]);
}

function fingerprintOf(files: readonly [string, Buffer][]): string {
  const hash = createHash('sha256');
  for (const [name, bytes] of files) hash.update(`${name}\0${bytes.length}\0`).update(bytes);
  return hash.digest('hex');
}

/** The right to write the save, held from `claim` until `release`. */
export class Save {
  private constructor(
    private readonly dir: string,
    readonly release: () => void,
  ) {}

  static async claim(dir: string): Promise<Save> {
    return new Save(dir, await lockSave(dir));
  }

  /** Whether `module_output/` holds what no journal does: ImaGetCha's save, or somebody's edits. */
  isForeign(): boolean {
    const files = outputFiles(this.dir);
    return files.length > 0 && fingerprintOf(files) !== readRecord(pointerPath(this.dir)).outputs;
  }

  /** Whether `module_output/` holds just these values. A kill can come between writing them and noting it. */
  holds(flow: Flow, outputs: ReadonlyMap<OutputId, Value>): boolean {
    const saved = this.readableOutputs(flow);
    return (
      saved.size === outputs.size && [...saved].every(([id, value]) => sameValue(value, outputs.get(id)))
    );
  }

  /** Keeps a foreign save as an earlier run, and its very bytes beside that. Gives the run's id. */
  keepForeign(flow: Flow, start: string): string | undefined {
    if (!this.isForeign()) return undefined;
    const edit = { kind: 'edit', outputs: this.readableOutputs(flow) } as const;
    const { id } = Recorder.create(this.dir, newHeader(0, start), [
      edit,
      { kind: 'halt', step: 0, status: 'stopped' },
    ]);
    nameRun(this.dir, id, OUTPUT_FOLDER);
    const files = outputFiles(this.dir);
    const copy = runPath(this.dir, id, '.output');
    mkdirSync(copy);
    for (const [name, bytes] of files) writeFileSync(join(copy, name), bytes, { flush: true });
    this.point({ outputs: fingerprintOf(files) });
    return id;
  }

  /** Makes this run the one that `--resume` takes up. */
  follow(recorder: Recorder, replier: Replier | undefined): void {
    this.point({ run: recorder.id, replier });
  }

  writeOutputs(flow: Flow, outputs: ReadonlyMap<OutputId, Value>): void {
    writeOutputs(this.dir, flow, outputs);
    this.point({ outputs: fingerprintOf(outputFiles(this.dir)) });
  }

  private point(change: { run?: string; replier?: Replier; outputs?: string }): void {
    privateFolder(this.dir);
    const { run, replier, outputs } = readRecord(pointerPath(this.dir));
    const now: Record<string, unknown> = { run, replier, outputs };
    if (Object.entries(change).some(([key, value]) => now[key] !== value))
      writeRecord(pointerPath(this.dir), { ...now, ...change });
  }

  private readableOutputs(flow: Flow): Map<OutputId, Value> {
    try {
      return readOutputs(this.dir, flow);
    } catch (error) {
      // A broken save must not stand in the way of a new game; its bytes are kept all the same.
      if (error instanceof UserError) return new Map();
      throw error;
    }
  }
}
