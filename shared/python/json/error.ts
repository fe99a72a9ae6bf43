import { phrase, type Phrase, UserError } from '../../phrase.ts';
import { lookalikeHint, visibleCharacter } from '../lookalikes.ts';

/** Text that is not JSON. `reason` says why; `phrase` adds where. Lines and columns count from 1. */
export class JsonError extends UserError {
  readonly line: number;
  readonly column: number;

  constructor(
    readonly reason: Phrase,
    text: string,
    readonly offset: number,
  ) {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    const line = lines.length;
    const column =
      (lines.at(-1) ?? '').replace(/^\ufeff/, '').replace(/[\u{10000}-\u{10ffff}]/gu, '.').length + 1;
    super(
      phrase(
        `line ${line}, column ${column}: ${reason.en}`,
        `第 ${line} 行第 ${column} 列：${reason.zh}`,
        `${line} 行 ${column} 列: ${reason.ja}`,
      ),
    );
    this.line = line;
    this.column = column;
  }
}

export const REASONS = {
  empty: phrase('There is no JSON value here.', '这里没有 JSON 值。', 'JSON の値がありません。'),
  cutOff: phrase(
    'The text ends too early. A closing } or ] may be missing.',
    '文本提前结束，可能缺少 } 或 ]。',
    'テキストが途中で終わっています。} か ] が足りないようです。',
  ),
  openString: phrase(
    'This text has no closing " on its line. Write a line break inside a text as \\n.',
    '这段文本在本行没有结尾的 "。文本中的换行请写成 \\n。',
    'この文字列を閉じる " が同じ行にありません。文字列内の改行は \\n と書きます。',
  ),
  control: phrase(
    'A text holds a control character. Write a tab as \\t.',
    '文本中含有控制字符。制表符请写成 \\t。',
    '文字列に制御文字があります。タブは \\t と書きます。',
  ),
  escape: phrase(
    'JSON has no such \\ escape. Write a backslash as \\\\, or use / in a path.',
    'JSON 没有这种 \\ 转义。反斜杠请写成 \\\\，路径可改用 /。',
    'JSON にこの \\ エスケープはありません。バックスラッシュは \\\\ と書くか、パスには / を使います。',
  ),
  openComment: phrase(
    'This comment has no closing */.',
    '这条注释缺少结尾的 */。',
    'このコメントを閉じる */ がありません。',
  ),
  singleQuote: phrase(
    `JSON texts stand in double quotes ("), not single ones (').`,
    `JSON 文本要用双引号（"），不能用单引号（'）。`,
    `JSON の文字列はシングルクォート（'）ではなくダブルクォート（"）で囲みます。`,
  ),
  conflict: phrase(
    'This is a merge conflict marker. Keep one side and remove the markers.',
    '这是合并冲突标记。请保留其中一方并删除标记。',
    'マージの競合マーカーです。どちらかを残してマーカーを消してください。',
  ),
  longInteger: phrase(
    'This integer has too many digits.',
    '这个整数位数过多。',
    'この整数は桁数が多すぎます。',
  ),
};

export const EXPECTED = {
  value: phrase(
    'a value (a text needs double quotes)',
    '一个值（文本要加双引号）',
    '値（文字列はダブルクォートで囲みます）',
  ),
  key: phrase('a key in double quotes', '带双引号的键', 'ダブルクォートで囲んだキー'),
  colon: phrase('a colon after the key', '键后面的冒号', 'キーの後のコロン'),
  nextMember: phrase('a comma or }', '逗号或 }', 'カンマか }'),
  nextItem: phrase('a comma or ]', '逗号或 ]', 'カンマか ]'),
  end: phrase('the end of the text', '文本结尾', 'テキストの終わり'),
};

export function tooDeep(limit: number): Phrase {
  return phrase(
    `Lists and objects are nested more than ${limit} deep.`,
    `列表和对象的嵌套超过了 ${limit} 层。`,
    `リストとオブジェクトの入れ子が ${limit} 段を超えています。`,
  );
}

/** Why the text at `offset` is not what was expected, naming the likely slip where there is one. */
export function unexpected(text: string, offset: number, expected: Phrase): Phrase {
  const ahead = text.slice(offset, offset + 24);
  if (ahead === '') return text.trim() === '' ? REASONS.empty : REASONS.cutOff;
  if (ahead.startsWith("'")) return REASONS.singleQuote;
  if (/^(<{7}|={7}|>{7})/.test(ahead)) return REASONS.conflict;
  const lookalike = lookalikeHint(ahead.charAt(0), '"');
  if (lookalike) return lookalike;
  const found = /^[\p{L}\p{N}_]+/u.exec(ahead)?.[0] ?? visibleCharacter(ahead);
  return phrase(
    `Expected ${expected.en}, but found ${found}`,
    `这里应为${expected.zh}，却是 ${found}`,
    `${expected.ja}が必要ですが、${found} があります`,
  );
}
