import { phrase, type Phrase } from '../../shared/phrase.ts';
import type { RunSummary } from '../../shared/runtime/live.ts';
import type { Difference } from '../../shared/runtime/replay.ts';
import type { Source } from '../../shared/runtime/snapshot.ts';
import type { Phase } from './store.ts';

export const words = {
  run: phrase('Run', '运行', '実行'),
  continue: phrase('Continue', '继续', '続ける'),
  pause: phrase('Pause', '暂停', '一時停止'),
  step: phrase('Step', '单步', 'ステップ'),
  stepBack: phrase('Step back', '后退一步', '一つ戻る'),
  stop: phrase('Stop', '停止', '停止'),
  restart: phrase('Restart', '重新开始', '最初から'),
  toLatest: phrase('Go to the latest step', '跳到最新一步', '最新のステップへ'),
  timeline: phrase('Timeline', '时间线', 'タイムライン'),
  controls: phrase('Run controls', '运行控制', '実行の操作'),
  rehearsal: phrase('Rehearsal', '排练', 'リハーサル'),
  position: (step: number, of: number): Phrase =>
    phrase(`Step ${step} of ${of}`, `第 ${step} 步，共 ${of} 步`, `${of} ステップ中 ${step}`),
  forked: (step: number): Phrase =>
    phrase(
      `Forked at step ${step}. The original run is kept under Runs.`,
      `已在第 ${step} 步分叉。原来的运行保留在“运行记录”中。`,
      `ステップ ${step} で分岐しました。元の実行は「実行履歴」に残っています。`,
    ),
  samplesUsed: phrase(
    'Outputs that no node has written yet hold sample values.',
    '尚未写入的输出暂用示例值。',
    'まだ書き込まれていない出力にはサンプル値を入れました。',
  ),

  noRun: phrase('Nothing is running', '尚未运行', '実行していません'),
  stageHint: phrase(
    'Run the game to see it as its player will.',
    '运行游戏，以玩家的视角查看。',
    'ゲームを実行すると、プレイヤーと同じ画面が表示されます。',
  ),
  stepHint: phrase(
    "Run or step through the game, and each step's prompt, reply and output appear here.",
    '运行或单步执行游戏后，每一步的提示词、回复和输出会显示在这里。',
    'ゲームを実行またはステップ実行すると、各ステップのプロンプト・返答・出力がここに表示されます。',
  ),
  inThePast: phrase(
    'An earlier step. Answering here forks the run.',
    '这是之前的一步。在此回答会产生分叉。',
    '過去のステップです。ここで答えると分岐します。',
  ),
  answerFirst: phrase(
    'The game is waiting for your answer on the stage.',
    '游戏正在等待你在舞台上作答。',
    'ゲームはステージでの回答を待っています。',
  ),
  backToLatest: phrase('Back to the latest', '回到最新', '最新に戻る'),
  modelSettings: phrase('Model settings…', '模型设置…', 'モデル設定…'),
  showField: phrase('Show in the inspector', '在检查器中显示', 'インスペクターで表示'),
  spoilers: phrase('Spoilers', '剧透', 'ネタバレ'),
  showSpoilers: phrase('Show spoilers', '显示剧透', 'ネタバレを表示'),

  steps: phrase('Steps', '步骤', 'ステップ'),
  start: phrase('Start', '开始', '開始'),
  notBegun: phrase('No step has run yet.', '还没有执行任何步骤。', 'まだステップは実行されていません。'),
  next: (node: string): Phrase => phrase(`Next: ${node}`, `下一步：${node}`, `次：${node}`),
  hiddenStep: phrase('Hidden step', '隐藏的步骤', '非表示のステップ'),
  hiddenHint: phrase(
    'It shows what another seat knows, and you are playing.',
    '其中包含其他座位才知道的信息，而你正在参与游戏。',
    'ほかの席だけが知る情報を含みます（あなたはプレイ中です）。',
  ),
  stateEdited: phrase(
    'The state was edited after this step.',
    '此步之后状态被修改过。',
    'このステップの後で状態が編集されています。',
  ),
  system: phrase('System message', '系统消息', 'システムメッセージ'),
  user: phrase('User message', '用户消息', 'ユーザーメッセージ'),
  reply: phrase('Reply', '回复', '返答'),
  rawReply: phrase("The model's own words", '模型的原始回复', 'モデルの返答そのまま'),
  output: phrase('Output', '输出', '出力'),
  appendedTo: (id: string): Phrase => phrase(`Appended to ${id}`, `追加到 ${id}`, `${id} に追加`),
  writtenTo: (id: string): Phrase => phrase(`Written to ${id}`, `写入 ${id}`, `${id} に書き込み`),
  condition: phrase('Condition', '条件', '条件'),
  withValues: phrase('With its values', '代入数值后', '値を当てはめると'),
  isTrue: phrase('True', '真', '真'),
  isFalse: phrase('False', '假', '偽'),
  theEnd: phrase('the end', '结束', '終了'),
  choices: phrase('Choices', '选项', '選択肢'),
  pickAnother: phrase(
    'Pick another to fork the run here.',
    '选择另一项即可在此分叉。',
    'ほかを選ぶとここで分岐します。',
  ),
  anotherAnswer: phrase('Type another answer', '输入另一个回答', '別の答えを入力'),
  failedTry: (number: number): Phrase =>
    phrase(`Try ${number} failed`, `第 ${number} 次尝试失败`, `${number} 回目は失敗`),
  waited: (seconds: string): Phrase =>
    phrase(`then a wait of ${seconds}`, `随后等待 ${seconds}`, `その後 ${seconds} 待機`),
  tokens: (count: number): Phrase => phrase(`${count} tokens`, `${count} token`, `${count} トークン`),
  cost: (amount: number): Phrase => phrase(`cost ${amount}`, `费用 ${amount}`, `費用 ${amount}`),
  calls: (count: number): Phrase =>
    phrase(count === 1 ? '1 call' : `${count} calls`, `${count} 次调用`, `${count} 回の呼び出し`),
  askAgain: phrase('Ask again', '重新提问', 'もう一度尋ねる'),
  runAgain: phrase('Run this step again', '重新执行此步', 'このステップをやり直す'),
  typeReply: phrase('Type a reply…', '手动输入回复…', '返答を入力…'),
  typeReplyTitle: phrase('Type the reply', '手动输入回复', '返答を入力'),
  useReply: phrase('Use this reply', '使用此回复', 'この返答を使う'),
  form: phrase('Form', '表单', 'フォーム'),
  trySeveral: phrase('Try several…', '多试几次…', '何度か試す…'),
  trialTitle: (node: string): Phrase => phrase(`Try ${node}`, `试运行 ${node}`, `${node} を試す`),
  trialHint: phrase(
    "Asks with the prompt as it is now and this step's state. The run is left alone.",
    '使用当前的提示词和此步的状态提问，不影响本次运行。',
    '現在のプロンプトとこのステップの状態で尋ねます。実行には影響しません。',
  ),
  times: phrase('Times', '次数', '回数'),
  secondModel: phrase('Compare with a second model', '与第二个模型对比', '二つ目のモデルと比べる'),
  side: (letter: string): Phrase => phrase(`Replies ${letter}`, `回复 ${letter}`, `返答 ${letter}`),
  modelName: phrase('Model name', '模型名称', 'モデル名'),
  ask: phrase('Ask', '提问', '尋ねる'),
  asking: phrase('Asking…', '正在提问…', '問い合わせ中…'),

  outputs: phrase('Outputs', '输出', '出力'),
  noOutputs: phrase(
    'No node has written anything yet.',
    '还没有节点写入内容。',
    'まだ何も書き込まれていません。',
  ),
  editHint: phrase(
    'Double-click a value to change it in a fork.',
    '双击数值即可在分叉中修改。',
    '値をダブルクリックすると、分岐して変更できます。',
  ),
  changed: phrase('changed', '已更改', '変更'),
  hiddenState: phrase('Hidden state', '隐藏状态', '隠された状態'),
  hiddenStateHint: phrase(
    "The game's hidden state shows only with spoilers on.",
    '只有打开剧透才会显示游戏的隐藏状态。',
    'ゲームの隠された状態は、ネタバレがオンのときだけ表示されます。',
  ),
  watches: phrase('Watches', '监视', 'ウォッチ'),
  watch: phrase('Watch expression', '监视表达式', 'ウォッチ式'),
  addWatch: phrase('Add a watch', '添加监视', 'ウォッチを追加'),
  watchExample: phrase('An expression, then Enter', '输入表达式后按回车', '式を入力して Enter'),
  breakpoints: phrase('Breakpoints', '断点', 'ブレークポイント'),
  noBreakpoints: phrase(
    'Select a card and press F9, or right-click it.',
    '选中卡片后按 F9，或右键点击卡片。',
    'カードを選んで F9 を押すか、右クリックします。',
  ),
  always: phrase('Always, or only when…', '总是，或仅当…', '常に、または条件…'),
  conditionOf: (node: string): Phrase => phrase(`Condition for ${node}`, `${node} 的条件`, `${node} の条件`),

  runs: phrase('Runs', '运行记录', '実行履歴'),
  noRuns: phrase('No runs yet', '还没有运行记录', 'まだ実行していません'),
  noRunsHint: phrase(
    'Every run is kept here, to resume, compare or replay.',
    '每次运行都会保存在这里，可继续、对比或重放。',
    '実行はすべてここに残り、再開・比較・リプレイできます。',
  ),
  name: phrase('Name', '名称', '名前'),
  status: phrase('Status', '状态', '状態'),
  origin: phrase('Origin', '来源', '由来'),
  actions: phrase('Actions', '操作', '操作'),
  onShow: phrase('On show', '当前', '表示中'),
  open: phrase('Open', '打开', '開く'),
  forkOf: (name: string, step: number): Phrase =>
    phrase(
      `Fork of ${name}, after step ${step}`,
      `${name} 第 ${step} 步之后的分叉`,
      `${name} のステップ ${step} からの分岐`,
    ),
  aDeletedRun: phrase('a deleted run', '已删除的运行', '削除された実行'),
  servedTo: (player: string): Phrase => phrase(`Bridge ${player}`, `桥接 ${player}`, `ブリッジ ${player}`),
  compare: phrase('Compare with the run on show', '与当前运行对比', '表示中の実行と比べる'),
  compareTitle: phrase('Compare runs', '对比运行', '実行を比べる'),
  partAt: (step: number): Phrase =>
    phrase(
      `The runs part at step ${step}.`,
      `两次运行从第 ${step} 步起不同。`,
      `ステップ ${step} から異なります。`,
    ),
  sameSteps: phrase('The runs took the same steps.', '两次运行的步骤相同。', 'どちらも同じステップです。'),
  finalState: phrase('Final state', '最终状态', '最終状態'),
  sameState: phrase(
    'Both end in the same state.',
    '两者的最终状态相同。',
    'どちらも同じ状態で終わっています。',
  ),
  andMore: (count: number): Phrase =>
    phrase(`and ${count} more`, `还有 ${count} 步`, `ほか ${count} ステップ`),
  replay: phrase('Replay through the game as it is now', '用当前的游戏重放', '現在のゲームでリプレイ'),
  replayTitle: phrase('Replay', '重放', 'リプレイ'),
  replaySame: (steps: number): Phrase =>
    phrase(
      `All ${steps} steps come out the same. No model was called.`,
      `全部 ${steps} 步结果一致，未调用模型。`,
      `${steps} ステップすべて同じ結果です。モデルは呼び出していません。`,
    ),
  divergedAt: (step: number, node: string): Phrase =>
    phrase(`Step ${step}, ${node}:`, `第 ${step} 步，${node}：`, `ステップ ${step}、${node}：`),
  recorded: phrase('Recorded', '记录', '記録'),
  now: phrase('Now', '现在', '現在'),
  goLive: phrase('Go on live from here', '从这里继续实际运行', 'ここから実際に続ける'),
  delete: phrase('Delete', '删除', '削除'),
  deleteTitle: phrase('Delete this run?', '删除这次运行？', 'この実行を削除しますか？'),
  deleteMessage: (name: string): Phrase =>
    phrase(
      `"${name}" and its replies will be gone for good.`,
      `“${name}”及其回复将被永久删除。`,
      `「${name}」とその返答は完全に削除されます。`,
    ),
  serve: phrase('Serve to a game engine', '向游戏引擎提供服务', 'ゲームエンジンに接続'),
  serveHint: phrase(
    'Requests to this URL run the draft, light up the graph and stop at breakpoints.',
    '发往此 URL 的请求会运行当前草稿、点亮节点图并在断点处停下。',
    'この URL へのリクエストは編集中のゲームを実行し、グラフを光らせ、ブレークポイントで止まります。',
  ),
  serving: phrase('Serving', '服务中', '接続受付中'),
  bridgeUrl: phrase('Bridge URL', '桥接 URL', 'ブリッジの URL'),
  copy: phrase('Copy', '复制', 'コピー'),
  copied: phrase('Copied.', '已复制。', 'コピーしました。'),
};

export const STATUSES: Record<Phase | RunSummary['status'], Phrase> = {
  idle: phrase('Ready', '就绪', '準備完了'),
  running: phrase('Running', '运行中', '実行中'),
  paused: phrase('Paused', '已暂停', '一時停止中'),
  waiting: phrase('Waiting', '等待回答', '回答待ち'),
  finished: phrase('Finished', '已结束', '終了'),
  failed: phrase('Failed', '失败', '失敗'),
  stopped: phrase('Stopped', '已停止', '停止'),
  budget: phrase('Over budget', '超出预算', '予算超過'),
  limit: phrase('Step limit', '步数上限', 'ステップ上限'),
  interrupted: phrase('Interrupted', '已中断', '中断'),
  damaged: phrase('Damaged', '已损坏', '破損'),
};

export const SOURCES: Record<Exclude<Source, 'rehearsal' | 'fallback'>, Phrase> = {
  model: phrase('Model', '模型', 'モデル'),
  script: phrase('From a file', '来自文件', 'ファイルから'),
  author: phrase('Typed by you', '手动输入', '手入力'),
  player: phrase('Player', '玩家', 'プレイヤー'),
  auto: phrase('Automatic player', '自动玩家', '自動プレイヤー'),
};

export const DIFFERENCES: Record<Difference['what'], Phrase> = {
  route: phrase('another node runs.', '运行了另一个节点。', '別のノードが実行されます。'),
  prompt: phrase('the prompt differs.', '提示词不同。', 'プロンプトが異なります。'),
  choices: phrase('the choices differ.', '选项不同。', '選択肢が異なります。'),
  output: phrase('the output differs.', '输出不同。', '出力が異なります。'),
  value: phrase('the condition comes out the other way.', '条件的结果相反。', '条件の結果が逆になります。'),
  error: phrase('the step now fails.', '这一步现在会失败。', 'このステップは失敗するようになりました。'),
};
