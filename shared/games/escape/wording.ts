import { phrase, type Phrase } from '../../phrase.ts';
import type { LockShape } from './codes.ts';

/** What the rules say. A player reads it in the room's language. */
export const WORDING = {
  nothing: phrase('Nothing turns up.', '什么也没有找到。', '何も見つからなかった'),
  wrongCode: phrase('That is not the code.', '密码不对。', '違うようだ。'),
  finding: (name: string, text: string): Phrase =>
    phrase(`Examined ${name}: ${text}`, `调查${name}的结果:${text}`, `${name}を調査した結果:${text}`),
  lock: ({ length, digits }: LockShape): Phrase =>
    phrase(
      `It takes a code of ${length} ${digits ? 'digits' : 'characters'}.`,
      `需要 ${length} ${digits ? '位数字' : '个字符'}的密码。`,
      `${length}${digits ? '桁の番号' : '文字の合言葉'}が必要だ。`,
    ),

  over: phrase('The game is over.', '游戏已经结束。', 'ゲームは終わっている。'),
  unnamed: phrase('The move names no object.', '这一步没有指定物体。', '調べるものの名前がない。'),
  unknown: (name: string): Phrase =>
    phrase(`There is no "${name}" here.`, `这里没有“${name}”。`, `ここに「${name}」はない。`),
  unreachable: (name: string): Phrase =>
    phrase(
      `"${name}" can't be reached: the way is blocked.`,
      `路被挡住了，到不了“${name}”。`,
      `道がふさがっていて「${name}」には近づけない。`,
    ),
  chooseFrom: (names: readonly string[]): Phrase =>
    phrase(
      `Choose from: ${names.join(', ')}.`,
      `请选择：${names.join('、')}。`,
      `選べるもの: ${names.join('、')}。`,
    ),

  circling: phrase(
    'You are going in circles: the same things keep giving the same results.',
    '你在原地打转：同样的东西只会给出同样的结果。',
    '堂々巡りになっている。同じものを調べても結果は変わらない。',
  ),
  untried: (names: readonly string[]): Phrase =>
    phrase(
      `Not examined since your last discovery: ${names.join(', ')}.`,
      `上次发现之后还没调查过：${names.join('、')}。`,
      `最後の発見のあと、まだ調べていないもの: ${names.join('、')}。`,
    ),

  said: (utterance: string): Phrase => phrase(`“${utterance}”`, `“${utterance}”`, `「${utterance}」`),
  gained: (item: string): Phrase => phrase(`Got: ${item}.`, `获得了${item}。`, `${item}を手に入れた。`),
  fallback: phrase('(fallback move)', '（后备行动）', '（代わりの手）'),
  escaped: (turns: number): Phrase =>
    phrase(
      `Escaped in ${turns} ${turns === 1 ? 'move' : 'moves'}!`,
      `用 ${turns} 步逃脱成功！`,
      `${turns} 手で脱出した！`,
    ),
  outOfTurns: phrase(
    'Out of turns, and still locked in.',
    '回合用尽，没能逃脱。',
    '時間切れ。脱出できなかった。',
  ),
  stuck: phrase('Nothing is left within reach.', '已经没有够得着的东西了。', '手の届くものがなくなった。'),
} as const;
