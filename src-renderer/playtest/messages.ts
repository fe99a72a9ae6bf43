import { ROLE_NAMES, VICTORIES } from '../../shared/games/werewolf/sentences.ts';
import { phrase, type Phrase, verbatim } from '../../shared/phrase.ts';

export function numberText(value: number): string {
  return value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 });
}

export const words = {
  start: phrase('Run playtest', '开始试玩', 'プレイテストを実行'),
  runs: phrase('Runs', '局数', '回数'),
  options: phrase('Options', '选项', 'オプション'),
  rules: phrase('Rules', '规则', 'ルール'),
  coverage: phrase('Coverage', '覆盖', 'カバレッジ'),
  toggleCoverage: phrase(
    'Show or hide playtest coverage',
    '显示或隐藏试玩覆盖',
    'プレイテストのカバレッジを表示／非表示',
  ),
  shown: phrase('Playtest shown', '显示的试玩', '表示するプレイテスト'),
  compare: phrase('Compare with', '对比对象', '比較対象'),
  noComparison: phrase('No comparison', '不对比', '比較しない'),
  saveReport: phrase('Save the report', '保存报告', 'レポートを保存'),
  loadReport: phrase('Open reports', '打开报告', 'レポートを開く'),
  progress: phrase('Playtest progress', '试玩进度', 'プレイテストの進捗'),
  results: phrase('Playtest results', '试玩结果', 'プレイテストの結果'),
  emptyTitle: phrase(
    'You play one path. Players find the rest.',
    '你只走了一条路，玩家会找到其余的。',
    '作者が通るのは一本道。残りはプレイヤーが見つけます。',
  ),
  emptyHint: phrase(
    'Automatic players try the game many times with stand-in replies, at no cost, and report its endings, failures and what never ran.',
    '自动玩家用排练回复反复试玩，不产生费用，并报告结局、失败和从未运行的节点。',
    '自動プレイヤーがリハーサルの返答で何度も遊び、結末、失敗、未実行のノードを報告します。費用はかかりません。',
  ),

  replies: phrase('Replies', '回复来源', '返答'),
  rehearsal: phrase('Rehearsal (free)', '排练（免费）', 'リハーサル（無料）'),
  seed: phrase('Seed', '种子', 'シード'),
  maxSteps: phrase('Step limit', '步数上限', 'ステップ上限'),
  recorded: phrase('Draw replies from recorded runs', '从运行记录中抽取回复', '実行記録から返答を選ぶ'),
  misbehave: phrase('Make replies misbehave', '让回复出错', '返答をわざと崩す'),
  misbehaveHint: phrase(
    'As models do: a missing key, "false" for false, an empty list of choices.',
    '模仿模型的失误：缺少键、把 false 写成 "false"、选项列表为空。',
    'モデルのように、キーの欠落、false の代わりの "false"、空の選択肢を混ぜます。',
  ),
  misbehaveShare: phrase('Replies spoiled (%)', '出错比例（%）', '崩す割合（%）'),
  concurrency: phrase('Runs at once', '同时运行数', '同時実行数'),
  budget: phrase('Budget (tokens)', '预算（token）', '予算（トークン）'),
  askTitle: phrase(
    'Playtest with a real model?',
    '使用真实模型试玩？',
    '実際のモデルでプレイテストしますか？',
  ),

  rulesHint: phrase(
    "Conditions that every run must keep. They see each class's latest output by the class's name, and its keys.",
    '每局都必须满足的条件。可按 class 名使用各自的最新输出及其中的键。',
    'すべての実行が守るべき条件です。各 class の最新の出力を class 名で、またそのキーを使えます。',
  ),
  addRule: phrase('Add a rule', '添加规则', 'ルールを追加'),
  rule: (number: number) => phrase(`Rule ${number}`, `规则 ${number}`, `ルール ${number}`),
  ruleTime: (number: number) =>
    phrase(`When rule ${number} is checked`, `规则 ${number} 的检查时机`, `ルール ${number} を確認するとき`),
  removeRule: (number: number) =>
    phrase(`Remove rule ${number}`, `删除规则 ${number}`, `ルール ${number} を削除`),
  when: { always: phrase('Always', '始终', '常に'), end: phrase('At the end', '结束时', '終了時') },
  held: phrase('held', '未违反', '違反なし'),
  neverChecked: phrase('never checked', '从未检查', '未確認'),
  neverCheckedHint: phrase(
    'No run gave a value to every name in it.',
    '没有任何一局为其中所有名称赋值。',
    'すべての名前に値が入った実行がありません。',
  ),
  brokenIn: (count: string) => phrase(`broken in ${count}`, `${count} 局违反`, `${count} 回違反`),

  outcomes: phrase('Outcomes', '结果', '結果'),
  endings: phrase('Endings', '结局', '結末'),
  rates: phrase('Success rates', '成功率', '成功率'),
  sides: phrase('Wins by side', '各阵营胜率', '陣営別の勝率'),
  roles: phrase('Wins by role', '各角色胜率', '役職別の勝率'),
  interval: (low: string, high: string) =>
    phrase(
      `95% confidence: ${low} to ${high}`,
      `95% 置信区间：${low}～${high}`,
      `95% 信頼区間：${low}～${high}`,
    ),
  intervalNote: phrase('with 95% confidence intervals', '含 95% 置信区间', '95% 信頼区間つき'),
  was: (value: string) => phrase(`was ${value}`, `原为 ${value}`, `以前は ${value}`),
  beyondChance: phrase('more than chance would give', '超出随机波动', '偶然を超える差'),
  estimated: phrase('estimated', '估算', '推定'),
  mean: (value: string) => phrase(`mean ${value}`, `平均 ${value}`, `平均 ${value}`),
  median: (value: string) => phrase(`median ${value}`, `中位数 ${value}`, `中央値 ${value}`),
  neverRan: phrase('Never ran', '从未运行', '未実行'),
  nodesRan: (ran: number, all: number) =>
    phrase(
      `${ran} of ${all} nodes ran`,
      `${all} 个节点中运行了 ${ran} 个`,
      `${all} ノード中 ${ran} 個を実行`,
    ),
  runCount: (count: number) =>
    phrase(
      `${numberText(count)} ${count === 1 ? 'run' : 'runs'}`,
      `${numberText(count)} 局`,
      `${numberText(count)} 回`,
    ),
  more: (count: number) => phrase(`Show ${count} more`, `再显示 ${count} 项`, `さらに ${count} 件を表示`),

  failures: phrase('Failures', '失败', '失敗'),
  loop: phrase(
    'Still going round at the step limit:',
    '到达步数上限时仍在循环：',
    'ステップ上限でもループ中：',
  ),
  openAt: (step: number) => phrase(`Debug step ${step}`, `调试第 ${step} 步`, `ステップ ${step} をデバッグ`),
  openHint: (seed: number) =>
    phrase(
      `Opens the shortest such run (seed ${seed}) in the debugger`,
      `在调试器中打开其中最短的一局（种子 ${seed}）`,
      `最短の実行（シード ${seed}）をデバッガーで開きます`,
    ),
  isNew: phrase('new', '新增', '新規'),
  gone: phrase('gone', '已消失', '解消'),

  stale: phrase(
    'The game has changed since this playtest. Run it again to compare.',
    '此次试玩之后游戏已被修改。再次运行即可对比。',
    'このプレイテストの後でゲームが変更されました。もう一度実行すると比較できます。',
  ),
  stops: {
    cancelled: phrase(
      'Cancelled. These are the runs that were played.',
      '已取消。以下是已完成的部分。',
      'キャンセルしました。実行済みの分を表示しています。',
    ),
    budget: phrase(
      'The budget ran out. These are the runs that it paid for.',
      '预算已用完。以下是已完成的部分。',
      '予算を使い切りました。実行済みの分を表示しています。',
    ),
    model: phrase(
      'Stopped early, because the model gave no reply.',
      '模型没有回复，已提前停止。',
      'モデルが返答しないため、途中で停止しました。',
    ),
  },
  someShards: (have: number, of: number) =>
    phrase(
      `Only ${have} of ${of} shards are here.`,
      `只包含 ${of} 个分片中的 ${have} 个。`,
      `${of} 個中 ${have} 個のシャードだけです。`,
    ),
  used: (tokens: string, calls: string) =>
    phrase(
      `${tokens} tokens in ${calls} calls`,
      `${calls} 次调用，${tokens} 个 token`,
      `${calls} 回の呼び出しで ${tokens} トークン`,
    ),
  costing: (cost: number) => phrase(`(cost: ${cost})`, `（费用：${cost}）`, `（費用：${cost}）`),
  mayUse: (model: string, use: Phrase) =>
    phrase(
      `Going by a rehearsal, ${model} may use about ${use.en}.`,
      `根据排练估算，${model} 约需 ${use.zh}。`,
      `リハーサルからの推定では、${model} は約 ${use.ja}を使います。`,
    ),
  stopsAt: (tokens: string) =>
    phrase(
      `The playtest stops at ${tokens} tokens.`,
      `用到 ${tokens} 个 token 时停止。`,
      `${tokens} トークンで停止します。`,
    ),
};

const NAMES = new Map<string, Phrase>(
  Object.entries({
    finished: phrase('Finished', '完成', '完了'),
    failed: phrase('Failed', '失败', '失敗'),
    limit: phrase('Step limit', '步数上限', 'ステップ上限'),
    steps: phrase('Run length in steps', '每局步数', '1 回のステップ数'),
    tokens: phrase('Tokens a run', '每局 token', '1 回のトークン数'),
    moves: phrase('Moves', '行动数', '手数'),
    'fallback moves': phrase('Fallback moves', '后备行动数', '代わりの手の数'),
    days: phrase('Days', '天数', '日数'),
    talks: phrase('Talks', '发言数', '発言数'),
    escaped: phrase('Escaped', '逃脱', '脱出'),
    'out of turns': phrase('Out of turns', '回合用尽', '手数切れ'),
    stuck: phrase('Stuck', '无路可走', '手詰まり'),
    unfinished: phrase('Unfinished', '未结束', '未決着'),
    ...ROLE_NAMES,
  }),
);
const SIDES = new Map<string, Phrase>(Object.entries(VICTORIES));

export function isSide(name: string): boolean {
  return SIDES.has(name);
}

/** The words for something that a report counts. A node's name stays as it is. */
export function nameText(name: string, isEnding = false): Phrase {
  return (isEnding ? SIDES.get(name) : undefined) ?? NAMES.get(name) ?? verbatim(name);
}
