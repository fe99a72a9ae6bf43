import { phrase, type Phrase } from '../../shared/phrase.ts';

export const messages = {
  story: phrase('Story', '故事', '物語'),
  status: phrase('Status', '状态', 'ステータス'),
  choices: phrase('Choices', '选项', '選択肢'),
  yourAnswer: phrase('Your answer', '你的回答', 'あなたの答え'),
  typeAnswer: phrase('Type your answer…', '输入你的回答…', '答えを入力…'),
  orTypeAnswer: phrase('Or type your own…', '或者自己输入…', '自由に入力することもできます…'),
  send: phrase('Send', '发送', '送信'),
  youSaid: phrase('You:', '你：', 'あなた：'),
  writing: phrase('The model is writing', '模型正在书写', 'モデルが書いています'),
  rehearsal: phrase('Rehearsal', '排练', 'リハーサル'),
  rehearsalMeans: phrase(
    'No model is playing. These replies are stand-ins from the game itself.',
    '没有使用模型。这些回复是游戏自带的占位内容。',
    'モデルは使われていません。返答はゲームに用意された代役です。',
  ),
  fallback: phrase('Fallback', '后备回复', '予備の返答'),
  fallbackMeans: phrase(
    "The model gave no usable reply, so the author's own stands in.",
    '模型没有给出可用的回复，因此使用了作者准备的内容。',
    'モデルから使える返答が得られなかったため、作者が用意した内容を使っています。',
  ),
  theEnd: phrase('The End', '剧终', 'おわり'),
  playAgain: phrase('Play again', '再玩一次', 'もう一度遊ぶ'),
  readOn: phrase('Read on', '继续阅读', '続きを読む'),
  choiceNumber: (number: number): Phrase => phrase(`Choice ${number}`, `选项 ${number}`, `選択肢 ${number}`),
};
