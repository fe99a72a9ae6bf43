import type { NodeType } from '../../shared/flow/types.ts';
import { phrase, type Phrase } from '../../shared/phrase.ts';

export const text = {
  canvas: phrase('Canvas', '画布', 'キャンバス'),
  keyboardHelp: phrase(
    'Arrow keys move between cards. Enter edits one, C connects it, A adds a node, and M opens the menu.',
    '方向键在卡片间移动。Enter 编辑，C 连接，A 添加节点，M 打开菜单。',
    '矢印キーでカード間を移動します。Enter で編集、C で接続、A でノードを追加、M でメニューを開きます。',
  ),
  emptyTitle: phrase(
    'A game starts with one node',
    '游戏从一个节点开始',
    'ゲームは一つのノードから始まります',
  ),
  emptyHint: phrase(
    'A Chat node asks the model to tell the story. Drag from the dot under a card to say what comes next.',
    'Chat 节点让模型来讲故事。从卡片下方的圆点拖出连线，即可决定下一步。',
    'Chat ノードはモデルに物語を語らせます。カードの下の点からドラッグすると、次に進む先を決められます。',
  ),
  arranging: phrase('Arranging…', '正在排列…', '整列中…'),
  layoutFailed: phrase(
    'The automatic layout could not be run. Check that Playgraph is still running, then try again.',
    '无法运行自动布局。请确认 Playgraph 仍在运行，然后重试。',
    '自動レイアウトを実行できませんでした。Playgraph が動作中か確かめて、もう一度お試しください。',
  ),
  pictureFailed: phrase(
    'There was not enough memory to make the picture. Export a Mermaid diagram instead.',
    '内存不足，无法生成图片。请改为导出 Mermaid 图。',
    'メモリが足りず、画像を作れませんでした。代わりに Mermaid 図をエクスポートしてください。',
  ),

  start: phrase('Start', '开始', '開始'),
  end: phrase('End', '结束', '終了'),
  true: phrase('true', '真', '真'),
  false: phrase('false', '假', '偽'),
  missing: phrase('Missing', '缺失', 'リンク切れ'),
  exitHint: {
    node: phrase(
      'Drag or click to lead elsewhere',
      '拖动或点击以改接到别处',
      'ドラッグかクリックでつなぎ替えます',
    ),
    end: phrase(
      'The game ends here. Drag or click to lead on',
      '游戏在此结束。拖动或点击以接续',
      'ゲームはここで終わります。ドラッグかクリックで先へつなぎます',
    ),
    missing: phrase(
      'This leads to a node that does not exist. Drag or click to mend it',
      '此出口指向不存在的节点。拖动或点击以修复',
      '存在しないノードにつながっています。ドラッグかクリックで直せます',
    ),
  },
  breakpoint: phrase('Breakpoint', '断点', 'ブレークポイント'),
  waiting: phrase('Waiting', '等待回答', '回答待ち'),
  failed: phrase('Failed', '失败', '失敗'),
  stopped: phrase('Stopped', '已停止', '停止'),
  neverRan: phrase('Never ran', '从未运行', '未実行'),
  ran: (times: number): Phrase =>
    phrase(
      `Times run in the playtest: ${times}`,
      `试玩中运行了 ${times} 次`,
      `プレイテストで ${times} 回実行`,
    ),
  problems: (count: number): Phrase =>
    phrase(count === 1 ? '1 problem' : `${count} problems`, `${count} 个问题`, `${count} 件の問題`),
  leadsTo: (from: string, to: string): Phrase =>
    phrase(`${from} leads to ${to}`, `${from} 通向 ${to}`, `${from} から ${to} へ`),
  selected: (count: number): Phrase =>
    phrase(`${count} selected`, `已选择 ${count} 项`, `${count} 件を選択中`),

  note: phrase('Note', '便签', 'メモ'),
  noteHint: phrase('Write a note', '写点什么', 'メモを書く'),
  group: phrase('Group', '分组', 'グループ'),
  groupName: phrase('Group name', '分组名称', 'グループ名'),

  addNode: phrase('Add a node', '添加节点', 'ノードを追加'),
  addType: (type: NodeType): Phrase =>
    phrase(`Add ${type} node`, `添加 ${type} 节点`, `${type} ノードを追加`),
  newNode: (type: NodeType): Phrase =>
    phrase(`New ${type} node`, `新建 ${type} 节点`, `新しい ${type} ノード`),
  addition: phrase(
    "Playgraph's addition: ImaGetCha cannot run it",
    'Playgraph 的扩展：ImaGetCha 无法运行',
    'Playgraph の拡張です。ImaGetCha では動きません',
  ),
  newNamed: (type: NodeType, name: string): Phrase =>
    phrase(`New ${type} node “${name}”`, `新建 ${type} 节点“${name}”`, `新しい ${type} ノード「${name}」`),
  firstChoices: phrase("['Yes', 'No']", "['是', '否']", "['はい', 'いいえ']"),
  leadTo: phrase('Lead to', '连接到', '接続先'),
  leadToHint: phrase(
    'Type a name, new or existing',
    '输入新名称或已有节点的名称',
    '新しい名前か、既存のノード名を入力',
  ),
  endHere: phrase('End the game here', '在此结束游戏', 'ここでゲームを終える'),
  search: phrase('Search the game', '在游戏中搜索', 'ゲーム内を検索'),
  searchHint: phrase('Nodes, prompts and notes', '节点、提示词和便签', 'ノード、プロンプト、メモ'),
  nothingFound: phrase('Nothing matches.', '没有匹配项。', '見つかりません。'),
  moreFound: (count: number): Phrase =>
    phrase(
      `${count} more: keep typing.`,
      `还有 ${count} 项，请继续输入。`,
      `ほかに ${count} 件。続けて入力してください。`,
    ),
  arrange: phrase('Arrange', '排列', '配置'),
  menu: phrase('Canvas menu', '画布菜单', 'キャンバスのメニュー'),
  nothingToPaste: phrase(
    'The clipboard holds no nodes. Select some and copy them first.',
    '剪贴板中没有节点。请先选择节点并复制。',
    'クリップボードにノードがありません。先にノードを選んでコピーしてください。',
  ),
};

/** The titles of commands. */
export const titles = {
  addNode: phrase('Add a node…', '添加节点…', 'ノードを追加…'),
  addNote: phrase('Add a note', '添加便签', 'メモを追加'),
  group: phrase('Group the selection', '将所选内容编组', '選択範囲をグループ化'),
  insert: phrase('Insert a node here…', '在此插入节点…', 'ここにノードを挿入…'),
  edit: phrase('Edit the selection', '编辑所选内容', '選択項目を編集'),
  connect: phrase('Connect to…', '连接到…', '接続…'),
  connectTrue: phrase('Connect the true exit to…', '将“真”出口连接到…', '「真」の出口を接続…'),
  connectFalse: phrase('Connect the false exit to…', '将“假”出口连接到…', '「偽」の出口を接続…'),
  setStart: phrase('Set as start', '设为起点', '開始ノードにする'),
  startFrom: phrase('Start from here', '从这里开始', 'ここから開始'),
  runTo: phrase('Run to here', '运行到这里', 'ここまで実行'),
  breakpoint: phrase('Toggle breakpoint', '切换断点', 'ブレークポイントを切り替え'),
  cut: phrase('Cut', '剪切', '切り取り'),
  copy: phrase('Copy', '复制', 'コピー'),
  paste: phrase('Paste', '粘贴', '貼り付け'),
  duplicate: phrase('Duplicate', '创建副本', '複製'),
  remove: phrase('Delete', '删除', '削除'),
  selectAll: phrase('Select all', '全选', 'すべて選択'),
  selectNone: phrase('Select nothing', '取消选择', '選択を解除'),
  next: phrase('Select the next node', '选择下一个节点', '次のノードを選択'),
  previous: phrase('Select the previous node', '选择上一个节点', '前のノードを選択'),
  walk: phrase('Select a neighbour (any arrow)', '选择相邻项（任意方向键）', '隣を選択（各矢印キー）'),
  extend: phrase('Extend the selection (any arrow)', '扩大选择（任意方向键）', '選択を広げる（各矢印キー）'),
  nudge: phrase(
    'Move the selection (any arrow)',
    '移动所选内容（任意方向键）',
    '選択項目を動かす（各矢印キー）',
  ),
  resize: phrase(
    'Resize a note or group (any arrow)',
    '调整便签或分组大小（任意方向键）',
    'メモやグループの大きさを変える（各矢印キー）',
  ),
  tidy: phrase('Lay out automatically', '自动布局', '自動レイアウト'),
  alignLeft: phrase('Align left', '左对齐', '左揃え'),
  alignCentre: phrase('Align centres', '水平居中', '左右中央揃え'),
  alignRight: phrase('Align right', '右对齐', '右揃え'),
  alignTop: phrase('Align top', '顶部对齐', '上揃え'),
  alignMiddle: phrase('Align middles', '垂直居中', '上下中央揃え'),
  alignBottom: phrase('Align bottom', '底部对齐', '下揃え'),
  spreadAcross: phrase('Distribute across', '水平分布', '左右に均等配置'),
  spreadDown: phrase('Distribute down', '垂直分布', '上下に均等配置'),
  fit: phrase('Show the whole game', '显示整个游戏', '全体を表示'),
  fitSelection: phrase('Zoom to the selection', '缩放到所选内容', '選択範囲にズーム'),
  zoomIn: phrase('Zoom in', '放大', '拡大'),
  zoomOut: phrase('Zoom out', '缩小', '縮小'),
  actualSize: phrase('Zoom to 100%', '缩放到 100%', '100% で表示'),
  minimap: phrase('Show or hide the minimap', '显示或隐藏小地图', 'ミニマップの表示を切り替え'),
  focus: phrase('Go to the canvas', '转到画布', 'キャンバスへ移動'),
  menu: phrase('Open the canvas menu', '打开画布菜单', 'キャンバスのメニューを開く'),
};
