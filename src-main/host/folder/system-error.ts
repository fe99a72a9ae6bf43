import { joinPhrases, phrase, UserError, verbatim, type Phrase } from '../../../shared/phrase.ts';

const DENIED = phrase('permission is denied.', '没有权限。', 'アクセスが拒否されました。');
const FULL = phrase('the disk is full.', '磁盘已满。', 'ディスクがいっぱいです。');
const IN_THE_WAY = phrase(
  'a file is where a folder should be.',
  '本应是文件夹的位置上有一个文件。',
  'フォルダーがあるはずの場所にファイルがあります。',
);
const CAUSES: Readonly<Record<string, Phrase>> = {
  EACCES: DENIED,
  EPERM: DENIED,
  ENOSPC: FULL,
  EDQUOT: FULL,
  ENOTDIR: IN_THE_WAY,
  EEXIST: IN_THE_WAY,
  EROFS: phrase('the disk is read-only.', '磁盘是只读的。', 'ディスクが読み取り専用です。'),
  EBUSY: phrase('another program is using it.', '它正被其他程序占用。', '他のプログラムが使用中です。'),
  EISDIR: phrase('it is a folder.', '它是一个文件夹。', 'フォルダーです。'),
  ENOENT: phrase('it does not exist.', '它不存在。', '存在しません。'),
  ELOOP: phrase('its links go round in a circle.', '它的链接构成了循环。', 'リンクが循環しています。'),
  ENAMETOOLONG: phrase('its name is too long.', '名称太长。', '名前が長すぎます。'),
};

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** A file system's error in plain words. Any other error is a bug, and is thrown on. */
export function causeOf(error: unknown): Phrase {
  const code = codeOf(error);
  if (code === undefined) throw error;
  return CAUSES[code] ?? verbatim((error as Error).message);
}

/** Runs something that writes, and turns the system's refusal into a `UserError` that names the file. */
export function writing<Result>(name: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    const failed = phrase(`${name} can't be written:`, `无法写入 ${name}：`, `${name} を書き込めません:`);
    throw new UserError(joinPhrases([failed, causeOf(error)]));
  }
}
