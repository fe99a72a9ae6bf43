import { phrase, type Phrase } from '../../../shared/phrase.ts';

export const messages = {
  game: phrase('Game', '游戏', 'ゲーム'),
  selectHint: phrase(
    'Select a node on the canvas to edit it.',
    '在画布上选择节点即可编辑。',
    'キャンバスでノードを選ぶと編集できます。',
  ),
  title: phrase('Title', '标题', 'タイトル'),
  intro: phrase('Introduction', '开场介绍', '導入文'),
  status: phrase('Status line', '状态栏', 'ステータス行'),
  statusHint: phrase('Stays above the story', '始终显示在故事上方', '物語の上に常に表示されます'),
  start: phrase('Starts at', '起始节点', '開始ノード'),
  automatic: (name: string): Phrase => phrase(`Automatic: ${name}`, `自动：${name}`, `自動：${name}`),
  rules: phrase('Playtest rules', '试玩规则', 'プレイテストのルール'),
  editRoom: phrase('Edit the room', '编辑房间', '部屋を編集'),
  editVillage: phrase('Edit the village', '编辑村庄', '村を編集'),

  files: phrase('Files', '文件', 'ファイル'),
  filesHint: phrase(
    'A data file holds what never changes: characters, places, lore.',
    '数据文件存放不变的内容：角色、地点、设定。',
    'データファイルには、登場人物・場所・設定など変わらないものを入れます。',
  ),
  newFile: phrase('New file', '新建文件', '新規ファイル'),
  dataFile: phrase('Data file', '数据文件', 'データファイル'),
  promptFile: phrase('Prompt', '提示词', 'プロンプト'),
  unused: phrase('unused', '未使用', '未使用'),
  unreadable: phrase('unreadable', '无法读取', '読み込めません'),
  unreadableHint: phrase(
    'Playgraph never overwrites a file that it can’t read. Mend it in a text editor and save it as UTF-8: it is then read again.',
    'Playgraph 不会覆盖无法读取的文件。请用文本编辑器修正并保存为 UTF-8，之后会自动重新读取。',
    '読み込めないファイルは上書きしません。テキストエディターで直して UTF-8 で保存すると、自動で読み直します。',
  ),
  back: phrase('Back', '返回', '戻る'),
  name: phrase('File name', '文件名', 'ファイル名'),
  nameTaken: (path: string): Phrase =>
    phrase(
      `There is already a file ${path}. Choose another name.`,
      `已有文件 ${path}，请换一个名称。`,
      `${path} はすでにあります。別の名前にしてください。`,
    ),
  delete: phrase('Delete the file', '删除文件', 'ファイルを削除'),
  deleteQuestion: (path: string, readers: string): Phrase =>
    phrase(
      `${path} is read by ${readers}, which will not run without it.`,
      `${readers} 会读取 ${path}，删除后将无法运行。`,
      `${path} は ${readers} が読んでいます。削除すると実行できなくなります。`,
    ),
  readBy: phrase('Read by', '读取它的节点', '読み込むノード'),
  contents: phrase('Contents', '内容', '内容'),
  view: phrase('View', '视图', '表示'),
  form: phrase('Form', '表单', 'フォーム'),
  notApplied: phrase(
    'Until this is mended, the file keeps its last valid contents.',
    '修正之前，文件保持最后一次有效的内容。',
    '直すまでは、最後に有効だった内容のままです。',
  ),
};
