import { phrase, type Phrase } from '../../../shared/phrase.ts';

export const messages = {
  showsReply: phrase('The reply’s text fields', '回复中的文本字段', '返答のテキストフィールド'),
  showsAnswer: phrase('The player’s answer', '玩家的回答', 'プレイヤーの答え'),
  showsEvents: phrase('What the game’s rules tell', '游戏规则的叙述', 'ゲームのルールによる描写'),

  rehearsal: phrase('Rehearsal', '排练', 'リハーサル'),
  replies: phrase('Sample replies', '示例回复', 'サンプルの返答'),
  repliesHint: phrase(
    'With no model, one of these stands in for the reply.',
    '没有模型时，会从中选一条代替回复。',
    'モデルがないときは、この中の 1 つが返答の代わりになります。',
  ),
  addReply: phrase('Add reply', '添加回复', '返答を追加'),
  computed: phrase('Or work the reply out', '或者计算出回复', 'または返答を組み立てる'),
  model: phrase('Model', '模型', 'モデル'),
  modelName: phrase('Model name', '模型名称', 'モデル名'),
  asSettings: phrase('As in settings', '沿用设置', '設定どおり'),
  temperature: phrase('Temperature', '温度', '温度'),
  fallback: phrase('If the model’s tries run out', '模型重试用尽时', 'モデルの再試行が尽きたとき'),
  fallbackHint: phrase(
    'With nothing set, the run stops there.',
    '未设置时，运行会在此停止。',
    '未設定の場合、実行はそこで止まります。',
  ),

  condition: phrase('Condition', '条件', '条件'),

  ask: phrase('Ask the player', '询问玩家', 'プレイヤーに尋ねる'),
  question: phrase('Question', '问题', '質問'),
  choices: phrase('Choices', '选项', '選択肢'),
  addChoice: phrase('Add choice', '添加选项', '選択肢を追加'),
  buttons: phrase('Buttons', '按钮', 'ボタン'),
  label: phrase('Words on each button', '按钮上的文字', 'ボタンの文言'),
  labelDefault: phrase('The choice’s name or text', '选项的名称或文本', '選択肢の名前かテキスト'),
  freeText: phrase('The player may type an answer', '玩家可以输入回答', 'プレイヤーが答えを入力できる'),
  answers: phrase('Sample answers', '示例回答', 'サンプルの答え'),
  answersHint: phrase(
    'Automatic players type one of these.',
    '自动玩家会输入其中一条。',
    '自動プレイヤーはこの中の 1 つを入力します。',
  ),
  addAnswer: phrase('Add answer', '添加回答', '答えを追加'),

  value: phrase('New value', '新的值', '新しい値'),
  hasInitial: phrase('Has a value before it first runs', '首次运行前已有值', '最初の実行前から値を持つ'),
  initial: phrase('Starting value', '初始值', '初期値'),
  initialElsewhere: (name: string): Phrase =>
    phrase(`${name} gives the starting value.`, `初始值由 ${name} 给出。`, `初期値は ${name} が決めます。`),

  rules: phrase('Rules', '规则', 'ルール'),
  game: phrase('Game', '游戏', 'ゲーム'),
  action: phrase('Action', '动作', 'アクション'),
  setup: phrase('Set-up', '初始设置', '初期設定'),
  move: phrase('Move', '行动', '手'),
};

export const optionNames: Record<string, Phrase> = {
  escape: phrase('Escape room', '密室逃脱', '脱出ゲーム'),
  werewolf: phrase('Werewolf', '狼人杀', '人狼'),
  start: phrase('Start a new game', '开始新游戏', '新しいゲームを始める'),
  move: phrase('Make a given move', '执行指定的行动', '指定した手を指す'),
  bot: phrase('Let the seat’s bot move', '由该座位的机器人行动', 'その席のボットに任せる'),
  default: phrase('Make a legal fallback move', '执行合法的默认行动', '合法な代わりの手を指す'),
};
