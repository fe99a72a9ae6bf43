import type { TargetPhase } from '../../../shared/games/werewolf/engine/match.ts';
import type { VillageView } from '../../../shared/games/werewolf/stage-view.ts';
import type { Topic } from '../../../shared/games/werewolf/talk.ts';
import { phrase, type Phrase } from '../../../shared/phrase.ts';

export const TIMES: Readonly<Record<VillageView['time'], Phrase>> = {
  ready: phrase('Roles', '身份', '配役'),
  talk: phrase('Talk', '讨论', '議論'),
  vote: phrase('Vote', '投票', '投票'),
  night: phrase('Night', '夜晚', '夜'),
  over: phrase('The end', '结束', '終了'),
};

export const TOPICS: Readonly<Record<Exclude<Topic, 'SKIP' | 'OVER'>, Phrase>> = {
  ATTACK: phrase('Propose a victim', '提议袭击', '襲撃を提案'),
  ESTIMATE: phrase('Guess a role', '推测身份', '役職を予想'),
  VOTE: phrase('Declare a vote', '宣布投票', '投票を宣言'),
  COMINGOUT: phrase('Claim a role', '表明身份', '役職を名乗る'),
  DIVINED: phrase('Report a divination', '报告查验', '占い結果'),
  INQUESTED: phrase('Report an inquest', '报告通灵', '霊媒結果'),
  GUARDED: phrase('Report a guard', '报告守护', '護衛先を報告'),
  AGREE: phrase('Agree', '同意', '賛成'),
  DISAGREE: phrase('Disagree', '反对', '反対'),
};

export const ACTS: Readonly<Record<TargetPhase, { ask: Phrase; confirm: (name: string) => Phrase }>> = {
  vote: {
    ask: phrase('Whom do you vote to execute?', '你要投票处决谁？', '誰の追放に投票しますか？'),
    confirm: (name) => phrase(`Vote for ${name}`, `投票给${name}`, `${name}に投票`),
  },
  divine: {
    ask: phrase('Whom do you divine tonight?', '今晚查验谁？', '今夜は誰を占いますか？'),
    confirm: (name) => phrase(`Divine ${name}`, `查验${name}`, `${name}を占う`),
  },
  guard: {
    ask: phrase('Whom do you guard tonight?', '今晚守护谁？', '今夜は誰を護衛しますか？'),
    confirm: (name) => phrase(`Guard ${name}`, `守护${name}`, `${name}を護衛`),
  },
  attack: {
    ask: phrase('Whom do you attack tonight?', '今晚袭击谁？', '今夜は誰を襲撃しますか？'),
    confirm: (name) => phrase(`Attack ${name}`, `袭击${name}`, `${name}を襲撃`),
  },
};

export const messages = {
  village: phrase('The village', '村庄', '村'),
  conversation: phrase('Conversation', '对话', '会話'),
  watchAs: phrase('Watch as', '观看视角', '視点'),
  yourSeat: phrase('Your seat', '你的座位', '自分の席'),
  publicEyes: phrase('The public', '旁观者', '観客'),
  allSeeing: phrase('All-seeing', '全知视角', '神の視点'),
  spoiler: (name: string): Phrase => phrase(`${name} (spoiler)`, `${name}（剧透）`, `${name}（ネタバレ）`),
  spoilTitle: phrase('Show secrets?', '显示秘密？', '秘密を表示しますか？'),
  spoilWarning: phrase(
    'You are playing this game. This view shows roles and moves that your seat may not know.',
    '你正在参与本局游戏。这个视角会显示你的座位不该知道的身份和行动。',
    'あなたはこのゲームに参加中です。この視点では、あなたの席が知らないはずの役職や行動が見えます。',
  ),
  spoil: phrase('Show spoilers', '显示剧透', 'ネタバレを表示'),
  fast: phrase('No pauses between moves', '行动之间不停顿', '間を置かずに進める'),
  alive: phrase('alive', '存活', '生存'),
  executed: phrase('executed', '被处决', '追放'),
  killed: phrase('killed', '遇害', '襲撃死'),
  won: phrase('won', '获胜', '勝利'),
  claims: (role: string): Phrase => phrase(`claims ${role}`, `自称${role}`, `${role}CO`),
  human: phrase('human', '人类', '人間'),
  declaredVotes: phrase('Declared votes', '投票意向', '投票の宣言'),
  votesOf: (day: number): Phrase => phrase(`Votes of day ${day}`, `第${day}天的投票`, `${day}日目の投票`),
  showArrows: phrase('Show as arrows', '用箭头显示', '矢印で表示'),
  whispers: phrase('whispers', '密谈', '囁き'),
  done: phrase('Nothing more to say:', '没有要说的了：', '発言終了：'),
  listening: phrase('Listening:', '先听听：', '様子見：'),
  notes: phrase('Private notes', '私人笔记', '秘密のメモ'),
  turnOf: (name: string): Phrase => phrase(`It is ${name}'s turn`, `轮到${name}了`, `${name}の番です`),
  waiting: phrase('The village waits…', '村庄在等待…', '村は静まっています…'),
  youAreDead: phrase(
    'You are out, but your side can still win.',
    '你已出局，但你的阵营仍可能获胜。',
    'あなたは脱落しましたが、陣営はまだ勝てます。',
  ),
  youAre: (name: string, role: string): Phrase =>
    phrase(`You are ${name}, ${role}`, `你是${name}，身份是${role}`, `あなたは${name}、${role}です`),
  pack: (names: string): Phrase => phrase(`Your pack: ${names}`, `你的同伴：${names}`, `仲間：${names}`),
  begin: phrase('Begin', '开始', '始める'),
  passTo: (name: string): Phrase =>
    phrase(`Pass the screen to ${name}`, `请把屏幕交给${name}`, `画面を${name}に渡してください`),
  iAm: (name: string): Phrase => phrase(`I am ${name}`, `我是${name}`, `${name}です`),
  backToSeat: phrase(
    'It is your turn: back to your seat',
    '轮到你了：回到你的座位',
    'あなたの番です：自分の席に戻る',
  ),
  yourTalk: phrase('Your turn to speak', '轮到你发言', 'あなたの発言です'),
  yourWhisper: phrase('Whisper to your pack', '与同伴密谈', '仲間に囁く'),
  topic: phrase('What to say', '发言类型', '発言の種類'),
  who: phrase('About whom', '对象', '対象'),
  role: phrase('Role', '身份', '役職'),
  result: phrase('Result', '结果', '結果'),
  line: phrase('Which line', '哪条发言', 'どの発言'),
  ownWords: phrase('Add your own words (optional)', '补充一句自己的话（可选）', '自分の言葉を添える（任意）'),
  say: phrase('Say', '发言', '発言'),
  skip: phrase('Listen', '先听听', '様子を見る'),
  skipMeans: phrase(
    'Say nothing now, but keep the talk going',
    '暂不发言，但让讨论继续',
    '今は話さず、議論を続けます',
  ),
  over: phrase('Nothing more', '说完了', '話し終える'),
  overMeans: phrase(
    'The talk ends when everybody has nothing more to say',
    '所有人都说完后讨论结束',
    '全員が話し終えると議論は終わります',
  ),
  choose: phrase('Choose a player', '请选择玩家', 'プレイヤーを選択'),
  youWon: phrase('You won.', '你赢了。', 'あなたの勝ちです。'),
  youLost: phrase('You lost.', '你输了。', 'あなたの負けです。'),
  playAgain: phrase('Play again', '再玩一次', 'もう一度遊ぶ'),
  saveLog: phrase('Save the log', '保存日志', 'ログを保存'),
};
