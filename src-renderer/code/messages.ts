import { phrase, type Phrase } from '../../shared/phrase.ts';

export const messages = {
  added: phrase('new', '新增', '追加'),
  changed: phrase('changed', '已更改', '変更'),
  editHint: phrase('Double-click to edit', '双击编辑', 'ダブルクリックで編集'),
  showMore: (count: number): Phrase =>
    phrase(`Show more (${count} hidden)`, `显示更多（还有 ${count} 项）`, `さらに表示（残り ${count} 件）`),
  addItem: phrase('Add item', '添加一项', '項目を追加'),
  addField: phrase('Add field', '添加字段', 'フィールドを追加'),
  fieldName: (label: string): Phrase => phrase(`Name of ${label}`, `${label} 的名称`, `${label} の名前`),
  optionsFor: (label: string): Phrase =>
    phrase(`Options for ${label}`, `${label} 的选项`, `${label} のオプション`),
  kind: phrase('Kind of value', '值的类型', '値の種類'),
  moveUp: phrase('Move up', '上移', '上へ移動'),
  moveDown: phrase('Move down', '下移', '下へ移動'),
  duplicate: phrase('Duplicate', '创建副本', '複製'),
  remove: phrase('Remove', '移除', '削除'),
  yes: phrase('Yes', '是', 'はい'),
  no: phrase('No', '否', 'いいえ'),
  fieldTaken: (name: string): Phrase =>
    phrase(
      `There is already a field called “${name}”. Choose another name.`,
      `已有名为“${name}”的字段，请换一个名称。`,
      `「${name}」というフィールドはすでにあります。別の名前にしてください。`,
    ),
};

export const kindNames = {
  text: phrase('Text', '文本', 'テキスト'),
  number: phrase('Number', '数字', '数値'),
  flag: phrase('Yes or no', '是或否', 'はい／いいえ'),
  list: phrase('List', '列表', 'リスト'),
  record: phrase('Group of fields', '字段组', 'フィールドの組'),
  nothing: phrase('Nothing', '空', 'なし'),
};
