// The runs kept in `.playgraph/runs/`: a journal each, and beside it a name if it was given one.
import { randomBytes } from 'node:crypto';
import { closeSync, openSync, readFileSync, readSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { phrase, UserError } from '../../../shared/phrase.ts';
import { decodeHeader } from '../../../shared/runtime/journal-read.ts';
import type { RunSummary } from '../../../shared/runtime/live.ts';
import { insidePath } from '../folder/inside.ts';
import { entriesOf } from '../folder/read.ts';
import { readRecord, sizeOfFile, writeRecord } from './files.ts';

export const RUNS_FOLDER = '.playgraph/runs';
const MAX_JOURNAL_MB = 500;
const HEAD_BYTES = 8192;
const TAIL_BYTES = 256 * 1024;
const ID = /^[\w-]{1,64}$/;
const PROGRESS = /^\{"kind":"(?:step|halt)","step":(\d+)(?:,"status":"(\w+)")?/gm;

function noSuchRun(id: string): UserError {
  return new UserError(
    phrase(`There is no run "${id}".`, `没有运行记录“${id}”。`, `実行「${id}」はありません。`),
  );
}

/** Ids sort by the time that their runs began. */
export function newRunId(): string {
  const time = new Date().toISOString().replace(/[-:Z]/g, '').replace(/[T.]/g, '-');
  return `${time}-${randomBytes(2).toString('hex')}`;
}

export function runPath(dir: string, id: string, ending: '.jsonl' | '.name.json' | '.output'): string {
  if (!ID.test(id)) throw noSuchRun(id);
  return join(insidePath(dir, RUNS_FOLDER), id + ending);
}

export function journalName(id: string): string {
  return `${RUNS_FOLDER}/${id}.jsonl`;
}

export function journalText(dir: string, id: string): string {
  const path = runPath(dir, id, '.jsonl');
  const size = sizeOfFile(path);
  if (size === undefined) throw noSuchRun(id);
  if (size <= MAX_JOURNAL_MB * 1e6) return readFileSync(path, 'utf8');
  const name = journalName(id);
  throw new UserError(
    phrase(
      `${name} is larger than ${MAX_JOURNAL_MB} MB, the most that can be opened.`,
      `${name} 超过了可打开的上限 ${MAX_JOURNAL_MB} MB。`,
      `${name} は開ける上限の ${MAX_JOURNAL_MB} MB を超えています。`,
    ),
  );
}

/** Newest first. */
export function runIds(dir: string): string[] {
  return entriesOf(insidePath(dir, RUNS_FOLDER))
    .filter((entry) => entry.isFile() && entry.name.endsWith('.jsonl'))
    .map((entry) => entry.name.slice(0, -'.jsonl'.length))
    .filter((id) => ID.test(id))
    .sort()
    .reverse();
}

function readPart(path: string, position: number, length: number): string {
  const descriptor = openSync(path, 'r');
  try {
    const buffer = Buffer.allocUnsafe(length);
    return buffer.toString('utf8', 0, readSync(descriptor, buffer, 0, length, position));
  } finally {
    closeSync(descriptor);
  }
}

/** Reads only a journal's two ends, so that long runs list as quickly as short ones. */
function summaryOf(dir: string, id: string): RunSummary {
  const path = runPath(dir, id, '.jsonl');
  const record = readRecord(runPath(dir, id, '.name.json'));
  const name = typeof record.name === 'string' && record.name !== '' ? record.name : undefined;
  try {
    const { created, parent, player } = decodeHeader(readPart(path, 0, HEAD_BYTES).split('\n')[0] ?? '', id);
    const tail = readPart(path, Math.max(0, (sizeOfFile(path) ?? 0) - TAIL_BYTES), TAIL_BYTES);
    const last = [...tail.matchAll(PROGRESS)].at(-1) ?? [...journalText(dir, id).matchAll(PROGRESS)].at(-1);
    const status = (last?.[2] ?? 'interrupted') as RunSummary['status'];
    return { id, name, created, parent, player, steps: Number(last?.[1] ?? 0), status };
  } catch (error) {
    if (error instanceof UserError) return { id, name, created: '', steps: 0, status: 'damaged' };
    throw error;
  }
}

export function listRuns(dir: string): RunSummary[] {
  return runIds(dir).map((id) => summaryOf(dir, id));
}

export function nameRun(dir: string, id: string, name: string): void {
  if (sizeOfFile(runPath(dir, id, '.jsonl')) === undefined) throw noSuchRun(id);
  writeRecord(runPath(dir, id, '.name.json'), { name });
}

export function deleteRun(dir: string, id: string): void {
  for (const ending of ['.jsonl', '.name.json', '.output'] as const) {
    rmSync(runPath(dir, id, ending), { force: true, recursive: true });
  }
}
