import { phrase, type Phrase } from '../../../shared/phrase.ts';

export const messages = {
  room: phrase('Room', '房间', '部屋'),
  turn: (turn: number, limit: number): Phrase =>
    phrase(`Turn ${turn} of ${limit}`, `第 ${turn} / ${limit} 回合`, `${turn} / ${limit} 手`),
  speed: phrase('Speed', '速度', '速さ'),
  instant: phrase('Instant', '即时', '即時'),
  inventory: phrase('Inventory', '道具', '持ち物'),
  emptyHanded: phrase('Nothing yet', '还没有', 'まだ何もありません'),
  findings: phrase('Findings', '发现', 'わかったこと'),
  thinking: phrase('The model is thinking', '模型正在思考', 'モデルが考えています'),
  yourMove: phrase(
    'Click an object to examine it.',
    '点击物体进行调查。',
    '調べたいものをクリックしてください。',
  ),
  takeOver: phrase(
    'Click an object to play yourself.',
    '点击物体即可自己来玩。',
    'クリックすると、自分で遊べます。',
  ),
  handBack: phrase('Let the model play', '交给模型', 'モデルに任せる'),
  code: phrase('Code', '密码', '暗証番号'),
  tryCode: phrase('Try it', '试一试', '試す'),
  fallbackMove: phrase('Fallback move', '后备行动', '代わりの手'),
  fallbackMeans: phrase(
    'The player named nothing that could be examined, so the game chose.',
    '玩家没有给出可调查的物体，因此由游戏代选。',
    '調べられるものが指定されなかったため、ゲームが代わりに選びました。',
  ),
};
