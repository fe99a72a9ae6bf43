import { phrase, verbatim, type Phrase } from '../../shared/phrase.ts';

const SYSTEM = phrase('Follow the system', '跟随系统', 'システムに合わせる');

export const THEME_NAMES = [
  ['system', SYSTEM],
  ['light', phrase('Light', '浅色', 'ライト')],
  ['dark', phrase('Dark', '深色', 'ダーク')],
] as const;

export const LANGUAGE_NAMES = [
  ['system', SYSTEM],
  ['en', verbatim('English')],
  ['zh', verbatim('简体中文')],
  ['ja', verbatim('日本語')],
] as const;

export const text = {
  groups: {
    game: phrase('Game', '游戏', 'ゲーム'),
    edit: phrase('Edit', '编辑', '編集'),
    canvas: phrase('Canvas', '画布', 'キャンバス'),
    run: phrase('Run', '运行', '実行'),
    view: phrase('View', '视图', '表示'),
  },
  dockTabs: {
    step: phrase('Step', '步骤', 'ステップ'),
    state: phrase('State', '状态', '状態'),
    runs: phrase('Runs', '运行记录', '実行履歴'),
    problems: phrase('Problems', '问题', '問題'),
    playtest: phrase('Playtest', '试玩测试', 'プレイテスト'),
  },

  newGame: phrase('New game…', '新建游戏…', '新しいゲーム…'),
  open: phrase('Open…', '打开…', '開く…'),
  save: phrase('Save', '保存', '保存'),
  export: phrase('Export…', '导出…', 'エクスポート…'),
  closeGame: phrase('Close game', '关闭游戏', 'ゲームを閉じる'),
  undo: phrase('Undo', '撤销', '元に戻す'),
  redo: phrase('Redo', '重做', 'やり直す'),
  models: phrase('Models…', '模型…', 'モデル…'),
  noModel: phrase('No model', '未设模型', 'モデルなし'),
  werewolfLog: phrase('View a werewolf log…', '查看狼人杀日志…', '人狼のログを見る…'),
  togglePlayMode: phrase('Switch play mode on or off', '进入或退出游玩模式', 'プレイモードの切り替え'),
  toggleStage: phrase('Show or hide the stage', '显示或隐藏舞台', 'ステージの表示切り替え'),
  toggleInspector: phrase('Show or hide the inspector', '显示或隐藏检查器', 'インスペクターの表示切り替え'),
  toggleDock: phrase('Show or hide the dock', '显示或隐藏底部面板', 'ドックの表示切り替え'),
  show: ({ en, zh, ja }: Phrase): Phrase => phrase(`Show ${en}`, `显示${zh}`, `${ja}を表示`),

  preferences: phrase('Preferences', '偏好设置', '環境設定'),
  theme: phrase('Theme', '主题', 'テーマ'),
  language: phrase('Language', '语言', '言語'),

  palette: phrase('Command palette', '命令面板', 'コマンドパレット'),
  findCommand: phrase('Type a command', '输入命令', 'コマンドを入力'),
  noCommand: phrase('No command matches.', '没有匹配的命令。', '一致するコマンドはありません。'),
  shortcuts: phrase('Keyboard shortcuts', '键盘快捷键', 'キーボードショートカット'),
  mouse: phrase('Mouse', '鼠标', 'マウス'),
  gestures: (mod: string): [what: Phrase, how: Phrase][] => [
    [phrase('Pan', '平移', 'スクロール'), phrase('Middle button', '鼠标中键', '中ボタン')],
    [phrase('Zoom', '缩放', 'ズーム'), phrase(`${mod}+wheel`, `${mod}+滚轮`, `${mod}+ホイール`)],
    [
      phrase('Select several nodes', '框选多个节点', '複数のノードを選択'),
      phrase('Drag a box', '拖出选框', 'ドラッグで囲む'),
    ],
  ],

  folder: phrase('Folder', '文件夹', 'フォルダー'),
  subfolders: phrase('Folders inside', '子文件夹', '中のフォルダー'),
  parentFolder: phrase('Up one level', '上一级', '上の階層へ'),
  homeFolder: phrase('Home folder', '主文件夹', 'ホームフォルダー'),
  newFolder: phrase('New folder', '新建文件夹', '新しいフォルダー'),
  folderName: phrase('Name of the new folder', '新文件夹的名称', '新しいフォルダーの名前'),
  chooseFolder: phrase('Choose this folder', '选择此文件夹', 'このフォルダーを選ぶ'),
  noFolders: phrase('No folders in here.', '这里没有子文件夹。', 'この中にフォルダーはありません。'),
  moreFolders: phrase(
    'There are more folders than can be listed. Type the path above.',
    '文件夹太多，无法全部列出。请在上方输入路径。',
    'フォルダーが多すぎて表示しきれません。上にパスを入力してください。',
  ),

  panelFault: phrase(
    'This panel hit a fault. Your game is unharmed.',
    '此面板出错了。你的游戏未受影响。',
    'このパネルで問題が起きました。ゲームは無事です。',
  ),
};
