import { phrase, type Phrase } from '../../../shared/phrase.ts';

export const messages = {
  class: phrase('Class', '类名', 'クラス'),
  id: phrase('Id', '编号', 'ID'),
  addition: phrase('Playgraph only', '仅 Playgraph', 'Playgraph 専用'),
  start: phrase('Start', '开始', '開始'),
  makeStart: phrase('Start the game here', '从这里开始游戏', 'ここからゲームを始める'),
  sharesOutput: (count: number): Phrase =>
    phrase(
      `The ${count} nodes of this class share one output.`,
      `这个类的 ${count} 个节点共用一个输出。`,
      `このクラスの ${count} 個のノードは、1 つの出力を共有します。`,
    ),
  renameTitle: phrase('Rename the whole class?', '要重命名整个类吗？', 'クラス全体の名前を変えますか？'),
  renameQuestion: (name: string, count: number): Phrase =>
    phrase(
      `${count} nodes have the class “${name}”. Rename them all, with everything that reads them, or move only this one?`,
      `有 ${count} 个节点属于类“${name}”。要连同所有引用一起重命名，还是只移走这个节点？`,
      `クラス「${name}」のノードは ${count} 個あります。参照も含めてすべて変更しますか、このノードだけを移しますか？`,
    ),
  renameOne: phrase('Only this node', '仅此节点', 'このノードだけ'),
  renameAll: phrase('Rename all', '全部重命名', 'すべて変更'),

  afterwards: phrase('Afterwards', '之后', 'そのあと'),
  keeps: phrase('Keep', '保存方式', '保存方法'),
  overwrite: phrase('Only the latest', '只保留最新', '最新のものだけ'),
  append: phrase('Every entry, as a history', '保留每一条，形成历史', 'すべて（履歴として）'),
  end: phrase('End of the game', '游戏结束', 'ゲーム終了'),
  goTo: (name: string): Phrase => phrase(`Go to ${name}`, `转到 ${name}`, `${name} へ移動`),

  inputs: phrase('Inputs', '输入', '入力'),
  inputsHint: phrase(
    'What this node reads. Picking a value fills this in for you.',
    '此节点读取的内容。选择值时会自动填写。',
    'このノードが読むものです。値を選ぶと自動で追加されます。',
  ),
  addInput: phrase('Add input', '添加输入', '入力を追加'),
  sourceOf: (name: string): Phrase => phrase(`Source of ${name}`, `${name} 的来源`, `${name} の読み込み元`),
  open: (path: string): Phrase => phrase(`Open ${path}`, `打开 ${path}`, `${path} を開く`),
  createFile: phrase('Create the file', '创建该文件', 'ファイルを作成'),
  startOver: phrase('Replace with an empty one', '替换为空内容', '空のものに置き換える'),

  namedValues: phrase('Named values', '命名的值', '名前付きの値'),
  promptValues: phrase('Values in the prompt', '提示词中的值', 'プロンプト内の値'),
  addValue: phrase('Add value', '添加值', '値を追加'),
  giveValue: (name: string): Phrase =>
    phrase(`Pick a value for {${name}}`, `为 {${name}} 选择值`, `{${name}} の値を選ぶ`),
  showPython: (name: string): Phrase =>
    phrase(`Show the Python of ${name}`, `显示 ${name} 的 Python`, `${name} の Python を表示`),

  prompt: phrase('Prompt', '提示词', 'プロンプト'),
  system: phrase('System message', '系统消息', 'システムメッセージ'),
  human: phrase('User message', '用户消息', 'ユーザーメッセージ'),
  systemHint: phrase('Who the model is, and its rules', '模型的角色和规则', 'モデルの役割とルール'),
  humanHint: phrase('What it is asked now', '这一次要问的内容', '今回の問いかけ'),
  makeText: phrase('Turn into text', '转换为文本', 'テキストに変換'),
  keptIn: phrase('The prompt is kept in', '提示词保存位置', 'プロンプトの保存先'),
  inNode: phrase('The node itself', '节点内部', 'ノードの中'),
  newFile: phrase('A new file of its own', '单独的新文件', '専用の新しいファイル'),
  sharedPrompt: (others: string): Phrase =>
    phrase(
      `Changes also apply to ${others}.`,
      `修改也会作用于 ${others}。`,
      `変更は ${others} にも反映されます。`,
    ),
  writtenPrompt: (id: string): Phrase =>
    phrase(
      `${id} writes this prompt while the game runs.`,
      `此提示词由 ${id} 在运行时写入。`,
      `このプロンプトは実行中に ${id} が書きます。`,
    ),
  createPrompt: phrase('Create a prompt', '创建提示词', 'プロンプトを作成'),
  replyFields: phrase('Reply fields', '回复字段', '返答のフィールド'),
  replyFieldsHint: phrase(
    'Name each field that the model must give, and say what goes in it. The prompt shows this as an example.',
    '列出模型必须给出的字段，并说明各自的内容。它们会作为示例写入提示词。',
    'モデルに返してほしいフィールドと、その内容を書きます。例としてプロンプトに入ります。',
  ),
  replyRequest: phrase(
    'Answer in JSON only, like this:',
    '只用 JSON 回答，格式如下：',
    'JSON だけで、次の形式で答えてください：',
  ),

  playerSees: phrase('What the player sees', '玩家看到的内容', 'プレイヤーに見せる内容'),
  show: phrase('Text shown', '显示的文字', '表示するテキスト'),
  hide: phrase('Hide this step', '隐藏这一步', 'このステップを隠す'),

  others: phrase('Other attributes', '其他属性', 'その他の属性'),
  othersHint: phrase(
    'Playgraph doesn’t use these, and saves them as they are.',
    'Playgraph 不使用这些属性，保存时会原样保留。',
    'Playgraph では使いませんが、そのまま保存されます。',
  ),
};

export const exitNames: Record<string, Phrase> = {
  next_module: phrase('Next', '下一个', '次へ'),
  if_true_next: phrase('If true', '为真时', '真のとき'),
  if_false_next: phrase('If false', '为假时', '偽のとき'),
};
