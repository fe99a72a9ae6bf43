import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { ZodType } from 'zod';
import { phrase, UserError } from '../../shared/phrase.ts';

function unreadable(path: string, cause: string): UserError {
  return new UserError(
    phrase(
      `${path} can't be read (${cause}). Mend the file, or move it away to start afresh.`,
      `无法读取 ${path}（${cause}）。请修正该文件，或将它移走后重新设置。`,
      `${path} を読み込めません（${cause}）。ファイルを直すか、別の場所へ移して設定し直してください。`,
    ),
  );
}

/** A versioned JSON file of the user's, if it exists. Errors never quote it, since it may hold secrets. */
export function readPrivateFile<Content>(
  path: string,
  version: number,
  schema: ZodType<Content>,
): Content | undefined {
  let data: { version?: unknown } | null;
  try {
    data = JSON.parse(readFileSync(path, 'utf8').replace(/^\ufeff/, ''));
  } catch (error) {
    const { code = 'JSON' } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return undefined;
    throw unreadable(path, code);
  }
  if (typeof data?.version !== 'number') throw unreadable(path, 'version');
  if (data.version > version) {
    throw new UserError(
      phrase(
        `${path} was written by a newer Playgraph. Update Playgraph to use it.`,
        `${path} 由更新版本的 Playgraph 写入。请升级 Playgraph。`,
        `${path} は新しい Playgraph で保存されています。Playgraph を更新してください。`,
      ),
    );
  }
  const parsed = schema.safeParse(data);
  if (!parsed.success) throw unreadable(path, parsed.error.issues[0]?.path.join('.') ?? 'JSON');
  return parsed.data;
}

export function writePrivateFile(path: string, version: number, content: object): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(path, `${JSON.stringify({ version, ...content }, null, 2)}\n`, { mode: 0o600 });
}
