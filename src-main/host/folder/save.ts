import { cleanPath, fold, META_FILE } from '../../../shared/flow/paths.ts';
import { MAX_FILE_MEGABYTES } from '../../../shared/flow/limits.ts';
import { metaRefusal } from '../../../shared/flow/meta.ts';
import { leadsOutside } from '../../../shared/flow/resolve.ts';
import { cannotRead, parseFile } from '../../../shared/flow/source.ts';
import type { GameTexts } from '../../../shared/flow/types.ts';
import { joinPhrases, phrase, UserError, type Phrase } from '../../../shared/phrase.ts';
import { JsonError } from '../../../shared/python/json.ts';
import { bytesIfPresent, commitFiles } from './commit.ts';
import { decodeText, encodeText, encodingOf, UTF_8 } from './encoding.ts';
import { insidePath } from './inside.ts';
import { writing } from './system-error.ts';

const NOTHING_SAVED = phrase('Nothing was saved.', '没有保存任何内容。', '何も保存していません。');

/** A file that the save would replace is no longer as it was read. */
export class ChangedOutside extends UserError {
  constructor(readonly path: string) {
    const changed = phrase(
      `${path} was changed by another program.`,
      `${path} 已被其他程序修改。`,
      `${path} は他のプログラムによって変更されています。`,
    );
    super(joinPhrases([changed, NOTHING_SAVED]));
  }
}

function whyUnreadable(path: string, text: string): Phrase | undefined {
  try {
    const value = parseFile(text);
    return fold(path) === META_FILE ? metaRefusal(value) : undefined;
  } catch (error) {
    if (error instanceof JsonError) return error.phrase;
    throw error;
  }
}

function tooLarge(path: string): Phrase {
  return phrase(
    `${path} would be over the limit of ${MAX_FILE_MEGABYTES} MB a file.`,
    `${path} 将超过单个文件 ${MAX_FILE_MEGABYTES} MB 的上限。`,
    `${path} が 1 ファイルの上限 ${MAX_FILE_MEGABYTES} MB を超えてしまいます。`,
  );
}

/** Writes what differs between the texts last seen on disk and the new ones: all of it, or nothing. */
export function saveTexts(dir: string, before: GameTexts, after: GameTexts): void {
  const changes = new Map<string, Uint8Array | undefined>();
  for (const path of new Set([...before.keys(), ...after.keys()])) {
    const text = after.get(path);
    if (text === before.get(path)) continue;
    // A new file is never a hidden one, such as git's.
    if (cleanPath(path) !== path || (!before.has(path) && /(^|\/)\./.test(path))) {
      throw new UserError(leadsOutside(path));
    }
    const bytes = writing(path, () => bytesIfPresent(insidePath(dir, path)));
    const onDisk = bytes && decodeText(bytes, path);
    if (onDisk === text) continue;
    const cause = onDisk === undefined ? undefined : whyUnreadable(path, onDisk);
    if (cause) throw new UserError(joinPhrases([cannotRead(path, cause), NOTHING_SAVED]));
    if (onDisk !== before.get(path)) throw new ChangedOutside(path);
    const encoded = text === undefined ? undefined : encodeText(text, bytes ? encodingOf(bytes) : UTF_8);
    if (encoded && encoded.length > MAX_FILE_MEGABYTES * 1024 * 1024) {
      throw new UserError(joinPhrases([tooLarge(path), NOTHING_SAVED]));
    }
    changes.set(path, encoded);
  }
  commitFiles(dir, changes);
}
