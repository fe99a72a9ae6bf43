import { phrase, type Phrase } from '../phrase.ts';

export const HINTS = {
  limit: phrase(
    'Work on fewer items, a shorter text or smaller numbers.',
    '请减少元素数量、缩短文本或使用更小的数。',
    '要素を減らすか、テキストを短くするか、数を小さくしてください。',
  ),
  emptyList: phrase(
    'The list is empty. Guard it, as in items[-1] if items else None.',
    '列表为空。请先判断，例如 items[-1] if items else None。',
    'リストが空です。items[-1] if items else None のように確認してください。',
  ),
  mixedText: phrase(
    'One side is a text. Convert with int(…) or str(…).',
    '其中一边是文本。请用 int(…) 或 str(…) 转换。',
    '片方が文字列です。int(…) か str(…) で変換してください。',
  ),
  mixedList: phrase(
    'Only one side is a list. To add an item, put it in brackets, as in items + [item].',
    '只有一边是列表。要添加一项，请用方括号括起来，例如 items + [item]。',
    '片方だけがリストです。要素を足すには items + [item] のように角かっこで囲みます。',
  ),
  braces: phrase(
    'Braces that are part of the text, as in JSON, are doubled: {{ and }}.',
    '属于正文的花括号（如 JSON）要写两次：{{ 和 }}。',
    'JSON など本文の波かっこは {{ と }} のように二重にします。',
  ),
  negativeField: phrase(
    'A placeholder takes no negative index or slice. Work it out in an expression first.',
    '占位符不支持负数下标或切片。请先在表达式中取出。',
    'プレースホルダーでは負の添字やスライスは使えません。先に式で取り出してください。',
  ),
  unsupported: phrase(
    'Expressions here have no bytes, complex numbers or other values that JSON cannot hold.',
    '这里的表达式不支持字节串、复数等 JSON 无法保存的值。',
    'ここの式では、バイト列や複素数など JSON で表せない値は使えません。',
  ),
  sealed: phrase(
    'Expressions have no imports, files or inner attributes.',
    '表达式不能导入模块、访问文件或内部属性。',
    '式ではインポート、ファイル、内部属性は使えません。',
  ),
  notJson: phrase(
    'An output must be JSON. Turn a set, a range or a generator into a list with list(…).',
    '输出必须是 JSON。请用 list(…) 把集合、range 或生成器转成列表。',
    '出力は JSON である必要があります。集合、range、ジェネレーターは list(…) でリストにしてください。',
  ),
};

export function writeInstead(python: string): Phrase {
  return phrase(
    `In Python, write ${python}`,
    `在 Python 中请写成 ${python}`,
    `Python では ${python} と書きます。`,
  );
}

export function immutable(example: string): Phrase {
  return phrase(
    `Values never change in place. Make a new one, as in ${example}`,
    `值不能就地修改。请生成新值，例如 ${example}`,
    `値はその場では変更できません。${example} のように新しい値を作ってください。`,
  );
}

export function keysAre(keys: string): Phrase {
  return phrase(`The keys are ${keys}.`, `现有的键：${keys}。`, `あるキーは ${keys} です。`);
}
