import { phrase, type Phrase } from '../../../shared/phrase.ts';

export const messages = {
  sample: phrase('Sample', '示例', 'サンプル'),
  fromRun: phrase('This run', '本次运行', 'この実行'),
  noValue: phrase('No value here.', '此时没有值。', 'ここでは値がありません。'),
  inPython: (label: string): Phrase =>
    phrase(`${label}, in Python`, `${label}（Python）`, `${label}（Python）`),
  makeExpression: phrase('Turn into an expression', '转换为表达式', '式に変換'),
  readClass: (name: string): Phrase =>
    phrase(`Use the value of ${name}`, `使用 ${name} 的值`, `${name} の値を使う`),
  insertValue: phrase('Insert value', '插入值', '値を挿入'),
  values: phrase('Values', '值', '値'),
  pastedJson: phrase(
    'This looks like JSON. In a template, single braces mark placeholders.',
    '这看起来是 JSON。在模板中，单个花括号表示占位符。',
    'JSON のようです。テンプレートでは、一重の波かっこはプレースホルダーになります。',
  ),
  doubleBraces: phrase('Double the JSON’s braces', '把 JSON 的花括号加倍', 'JSON の波かっこを二重にする'),
  search: phrase('Search', '搜索', '検索'),
  noMatch: phrase('Nothing has that name.', '没有这个名称。', 'その名前のものはありません。'),
  noValues: phrase(
    'There is nothing to pick yet. Add a node that keeps a value, or a data file.',
    '还没有可选的值。请添加能保存值的节点或数据文件。',
    'まだ選べる値がありません。値を保存するノードか、データファイルを追加してください。',
  ),
  moreToFind: (count: number): Phrase =>
    phrase(
      `${count} more: search to find them.`,
      `还有 ${count} 项，可通过搜索查找。`,
      `ほかに ${count} 件あります。検索してください。`,
    ),
};
