import { phrase, type Phrase } from '../../../shared/phrase.ts';
import type { Comparison, Recipe, Take } from '../../../shared/wiring/model.ts';

export const messages = {
  pickValue: phrase('Pick a value', '选择值', '値を選ぶ'),
  pickFor: (label: string): Phrase =>
    phrase(`Pick a value: ${label}`, `选择值：${label}`, `値を選ぶ：${label}`),
  typeFor: (label: string): Phrase =>
    phrase(`Type a fixed value: ${label}`, `输入固定值：${label}`, `固定の値を入力：${label}`),
  pickHint: phrase(
    'Choose what a node wrote, a file, or one field of it.',
    '选择某个节点写入的内容、某个文件，或其中的一个字段。',
    'ノードが書いた内容やファイル、またはその中のフィールドを選びます。',
  ),
  noEntry: phrase(
    'No entry matches at the moment. If that can happen in play, say what to use when there is none.',
    '目前没有符合的条目。如果游戏中也可能如此，请设置没有条目时使用的值。',
    '今は該当する項目がありません。プレイ中にも起こりうるなら、項目がないときの値を決めてください。',
  ),
  use: phrase('Use this', '使用', 'これを使う'),
  take: phrase('Take', '取', '取り出す'),
  howMany: phrase('How many', '数量', '件数'),
  part: phrase('Field', '字段', 'フィールド'),
  wholeEntry: phrase('The whole entry', '整个条目', '項目全体'),
  where: phrase('Only entries where…', '只保留满足条件的条目…', '条件に合う項目だけ…'),
  filter: (number: number): Phrase => phrase(`Filter ${number}`, `筛选 ${number}`, `絞り込み ${number}`),
  written: phrase('Written as', '格式', '形式'),
  asList: phrase('A list', '列表', 'リスト'),
  withCommas: phrase('Text, with commas', '文本，逗号分隔', 'テキスト（カンマ区切り）'),
  asLines: phrase('Text, one a line', '文本，每行一项', 'テキスト（1 行に 1 件）'),
  otherwise: phrase('If there is none, use…', '没有条目时使用…', '項目がないときの値…'),
  lastCount: (count: number): Phrase => phrase(`last ${count}`, `最近 ${count} 条`, `直近 ${count} 件`),
  by: (fields: string): Phrase => phrase(`by ${fields}`, `按 ${fields} 筛选`, `${fields} で絞り込み`),
  addCondition: phrase('Add condition', '添加条件', '条件を追加'),
  condition: (number: number): Phrase => phrase(`Condition ${number}`, `条件 ${number}`, `条件 ${number}`),
  always: phrase(
    'With no condition, the answer is always true.',
    '没有条件时，结果总是为真。',
    '条件がなければ、常に真になります。',
  ),
  join: phrase('Conditions to meet', '需满足的条件', '満たす条件'),
  all: phrase('All of these hold', '全部满足', 'すべて満たす'),
  any: phrase('Any of these holds', '满足任一', 'いずれかを満たす'),
  comparison: phrase('Comparison', '比较方式', '比較'),
  value: phrase('Value', '值', '値'),
  none: phrase('Not set', '未设置', '未設定'),
  removeNamed: (name: string): Phrase => phrase(`Remove ${name}`, `移除 ${name}`, `${name} を削除`),
};

export const takeNames: Record<Take, Phrase> = {
  latest: phrase('The latest entry', '最新一条', '最新の項目'),
  recent: phrase('The last few', '最近几条', '直近の数件'),
  all: phrase('All entries', '全部条目', 'すべての項目'),
  first: phrase('The first entry', '第一条', '最初の項目'),
  count: phrase('How many there are', '条目数量', '項目の数'),
};

/** As they read in the middle of a picked value's description. */
export const takeWords: Record<Exclude<Take, 'recent'>, Phrase> = {
  latest: phrase('latest', '最新', '最新'),
  all: phrase('all', '全部', 'すべて'),
  first: phrase('first', '第一条', '最初'),
  count: phrase('count', '数量', '件数'),
};

export const comparisonNames: Record<Comparison, Phrase> = {
  is: phrase('is', '等于', 'が次と等しい'),
  isNot: phrase('is not', '不等于', 'が次と異なる'),
  less: phrase('is less than', '小于', 'が次より小さい'),
  atMost: phrase('is at most', '小于等于', 'が次以下'),
  more: phrase('is more than', '大于', 'が次より大きい'),
  atLeast: phrase('is at least', '大于等于', 'が次以上'),
  contains: phrase('contains', '包含', 'が次を含む'),
  lacks: phrase('does not contain', '不包含', 'が次を含まない'),
  isIn: phrase('is in', '属于', 'が次に含まれる'),
  isNotIn: phrase('is not in', '不属于', 'が次に含まれない'),
  mentions: phrase('has any of the words', '含有任一词语', 'に次の語のどれかがある'),
  mentionedIn: phrase('has a word found in', '有词语出现在', 'の語が次の中にある'),
  isFalse: phrase('is no, or empty', '为否或为空', 'が「いいえ」か空'),
  isTrue: phrase('is yes, or not empty', '为是或非空', 'が「はい」か空でない'),
};

const list = phrase('List', '列表', 'リスト');
const item = phrase('Item', '项目', '項目');
const number = phrase('Number', '数字', '数値');
const amount = phrase('Amount', '增减量', '増減');

/** Each operation's name, then the names of its operands. In the order offered. */
export const operationNames: Record<Recipe['operation'], readonly [Phrase, Phrase?, Phrase?]> = {
  set: [phrase('Set to a value', '设为某个值', '値を設定する'), messages.value],
  add: [phrase('Add to a number', '增加数字', '数値を増やす'), number, amount],
  subtract: [phrase('Subtract from a number', '减少数字', '数値を減らす'), number, amount],
  append: [phrase('Append to a list', '追加到列表', 'リストに追加する'), list, item],
  remove: [phrase('Remove from a list', '从列表移除', 'リストから取り除く'), list, item],
  record: [phrase('Put fields together', '组合多个字段', 'フィールドをまとめる')],
  draw: [phrase('Draw one at random', '随机抽取一项', 'ランダムに 1 つ選ぶ'), list],
  roll: [
    phrase('Roll a random number', '随机生成数字', 'ランダムな数を出す'),
    phrase('From', '最小', '最小'),
    phrase('To', '最大', '最大'),
  ],
  shuffle: [phrase('Shuffle a list', '打乱列表', 'リストをシャッフルする'), list],
};
