// Small files under `.playgraph/`. A stranger's game may hold links there, so none is ever followed.
import { lstatSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';

export function sizeOfFile(path: string): number | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? stats.size : undefined;
}

/** Readers see the old file or the whole new one. */
export function replaceFile(path: string, text: string): void {
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    rmSync(temporary, { force: true });
    writeFileSync(temporary, text, { flag: 'wx', flush: true });
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** The fields of a small record; none if it is missing or broken, for each can be done without. */
export function readRecord(path: string): Record<string, unknown> {
  try {
    return sizeOfFile(path) === undefined ? {} : { ...JSON.parse(readFileSync(path, 'utf8')) };
  } catch {
    return {};
  }
}

export function writeRecord(path: string, fields: object): void {
  replaceFile(path, `${JSON.stringify({ version: 1, ...fields })}\n`);
}
