import { joinPhrases, phrase, UserError, verbatim, type Phrase } from '../../shared/phrase.ts';

const DISK_FULL = phrase(
  'The disk is full. Free some space and try again.',
  '磁盘已满。请腾出空间后重试。',
  'ディスクがいっぱいです。空きを作ってからやり直してください。',
);
const DENIED = phrase(
  'Permission was denied. Check who may read and write it.',
  '没有权限。请检查读写权限。',
  'アクセスが拒否されました。読み書きの権限を確認してください。',
);
const NOT_A_FOLDER = phrase(
  'A file is where a folder is needed.',
  '需要文件夹的位置是一个文件。',
  'フォルダーが必要な場所にファイルがあります。',
);

const SYSTEM_ERRORS: Record<string, Phrase> = {
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  EACCES: DENIED,
  EPERM: DENIED,
  ENOTDIR: NOT_A_FOLDER,
  EROFS: phrase('The disk is read-only.', '磁盘是只读的。', 'ディスクは読み取り専用です。'),
  ENOENT: phrase(
    'There is no such file or folder.',
    '没有这个文件或文件夹。',
    'そのファイルやフォルダーはありません。',
  ),
  EISDIR: phrase(
    'A folder is where a file is needed.',
    '需要文件的位置是一个文件夹。',
    'ファイルが必要な場所にフォルダーがあります。',
  ),
};

/** What to tell the user about anything thrown. Never a stack trace. */
export function describeError(error: unknown): Phrase {
  if (error instanceof UserError) return error.phrase;
  if (!(error instanceof Error)) return verbatim(String(error));
  const { code = '', path } = error as NodeJS.ErrnoException;
  const known = SYSTEM_ERRORS[code];
  return known ? joinPhrases([path ? verbatim(`${path}:`) : undefined, known]) : verbatim(error.message);
}
