import type { Player } from '../../../shared/games/werewolf/village.ts';
import { phrase, type Phrase } from '../../../shared/phrase.ts';

export const PLAYER_NAMES: Readonly<Record<Player, Phrase>> = {
  person: phrase('Person', '真人', '人が操作'),
  model: phrase('Model', '模型', 'モデル'),
  bot: phrase('Bot', '机器人', 'ボット'),
};

export const messages = {
  title: (path: string): Phrase => phrase(`Village: ${path}`, `村庄：${path}`, `村：${path}`),
  players: phrase('Players', '人数', '人数'),
  seats: phrase('Seats', '座位', '席'),
  name: phrase('Name', '名字', '名前'),
  player: phrase('Played by', '由谁扮演', 'プレイヤー'),
  role: phrase('Role', '身份', '役職'),
  randomRole: phrase('Random role', '随机身份', '役職はランダム'),
  persona: phrase('Persona', '人设', '人物像'),
  personaHint: phrase(
    'Persona: how a model should play this seat',
    '人设：模型应如何扮演这个座位',
    '人物像：モデルがこの席をどう演じるか',
  ),
  face: phrase('Face', '头像', '顔'),
  faceNumber: (face: number): Phrase => phrase(`Face ${face}`, `头像 ${face}`, `顔 ${face}`),
  addSeat: phrase('Add a seat', '添加座位', '席を追加'),
  removeSeat: phrase('Remove this seat', '移除此座位', 'この席を削除'),
  ownWords: phrase('Seats may add their own words', '允许补充自己的话', '自分の言葉を添えられる'),
  language: phrase("Language of the models' words", '模型发言所用的语言', 'モデルが話す言語'),
  speeches: phrase('Speeches a day for a model', '模型每天的发言次数', 'モデルの 1 日の発言数'),
  speechesHint: phrase(
    'After that it says Over, with no model call.',
    '超过后自动结束发言，不再调用模型。',
    '超えると、モデルを呼ばずに発言を終えます。',
  ),
  tries: phrase('Tries for a legal move', '合法行动的尝试次数', '正しい行動までの試行回数'),
  triesHint: phrase(
    'After that a marked default is taken.',
    '超过后采用默认行动并加以标记。',
    '超えると既定の行動になり、その印が付きます。',
  ),
  unreadable: (path: string): Phrase =>
    phrase(
      `${path} is missing or cannot be read.`,
      `${path} 不存在或无法读取。`,
      `${path} がないか、読み込めません。`,
    ),
  createVillage: phrase('Create a village of five', '创建五人村庄', '5 人の村を作る'),

  logTitle: phrase('Werewolf log', '狼人杀日志', '人狼のログ'),
  openLog: phrase('Open a log…', '打开日志…', 'ログを開く…'),
  noLog: phrase('Step through a logged game', '逐步回看一局游戏', '記録されたゲームを再生'),
  noLogHint: phrase(
    'Open a log from Playgraph or from an AIWolf 0.2 server, or drop it here.',
    '打开 Playgraph 或 AIWolf 0.2 服务器的日志，也可以拖放到这里。',
    'Playgraph または AIWolf 0.2 サーバーのログを開くか、ここにドロップしてください。',
  ),
  position: phrase('Position in the log', '日志中的位置', 'ログ内の位置'),
  lineNumber: (line: number): Phrase => phrase(`Line ${line}`, `第 ${line} 行`, `${line} 行目`),
  previousDay: phrase('Previous day', '前一天', '前の日'),
  nextDay: phrase('Next day', '后一天', '次の日'),
  back: phrase('Step back', '后退一步', '一つ戻る'),
  forward: phrase('Step forward', '前进一步', '一つ進む'),
  play: phrase('Play', '播放', '再生'),
  pause: phrase('Pause', '暂停', '一時停止'),
};
