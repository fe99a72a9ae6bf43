import { phrase, verbatim, type Phrase } from '../../shared/phrase.ts';

export const text = {
  title: phrase('Export', '导出', 'エクスポート'),
  export: phrase('Export', '导出', 'エクスポート'),
  format: phrase('Format', '格式', '形式'),
  imagetcha: {
    name: verbatim('ImaGetCha'),
    gives: phrase('A folder of JSON files', 'JSON 文件夹', 'JSON のフォルダー'),
    about: phrase(
      'The nodes, prompts and inputs as strict JSON, with unsaved edits included.',
      '以严格的 JSON 导出节点、提示词和输入，包含尚未保存的修改。',
      'ノード、プロンプト、入力を厳密な JSON でエクスポートします。未保存の編集も含みます。',
    ),
  },
  html: {
    name: phrase('Playable page', '可玩的网页', '遊べるページ'),
    gives: phrase('One HTML file', '单个 HTML 文件', 'HTML ファイル 1 つ'),
    about: phrase(
      'One file that plays the game in a browser, with nothing to install.',
      '一个文件即可在浏览器中游玩，无需安装。',
      'ブラウザーでそのまま遊べる 1 つのファイルです。インストールは要りません。',
    ),
  },
  mermaid: {
    name: verbatim('Mermaid'),
    gives: phrase('A flowchart as text', '文本形式的流程图', 'テキストのフローチャート'),
    about: phrase(
      'A flowchart for a README, a wiki or a design document.',
      '可用于 README、wiki 或设计文档的流程图。',
      'README や Wiki、設計書に貼れるフローチャートです。',
    ),
  },
  picture: {
    name: phrase('Picture', '图片', '画像'),
    gives: phrase('The canvas as a PNG', '画布的 PNG 图片', 'キャンバスの PNG'),
    about: phrase(
      'The whole graph, in the current theme.',
      '整张流程图，使用当前主题。',
      'グラフ全体を現在のテーマでエクスポートします。',
    ),
  },
  htmlFacts: [
    phrase(
      'It opens from disk or any web host, on a phone too, and players can save and continue.',
      '可从本地或任意网站打开，手机也能玩；玩家可以存档并继续。',
      'ディスクからでもウェブからでも開け、スマートフォンでも遊べます。セーブして続きから再開できます。',
    ),
    phrase(
      'Players get your rehearsal replies, or enter a model of their own.',
      '玩家使用你写的排练回复，或填写自己的模型。',
      'プレイヤーはリハーサル用の返答で遊ぶか、自分のモデルを入力します。',
    ),
    phrase(
      'Your keys, endpoints, notes and comments are never inside.',
      '其中绝不包含你的密钥、端点、便签和注释。',
      'あなたのキー、エンドポイント、メモ、コメントは含まれません。',
    ),
    phrase(
      'Prompts and input files are inside, and anyone with the file can read them.',
      '其中包含提示词和输入文件，拿到文件的人都能读到。',
      'プロンプトと入力ファイルは含まれ、ファイルを持つ人は誰でも読めます。',
    ),
  ],
  layout: phrase('Layout', '文件布局', 'ファイル構成'),
  layouts: {
    'by-type': phrase(
      'modules.json, grouped by type',
      'modules.json，按类型分组',
      'modules.json（種類ごとにまとめる）',
    ),
    list: phrase('modules.json, as one list', 'modules.json，单个列表', 'modules.json（1 つのリスト）'),
    'file-per-type': phrase('A file for each type', '每种类型一个文件', '種類ごとに 1 ファイル'),
    'file-per-node': phrase('A file for each node', '每个节点一个文件', 'ノードごとに 1 ファイル'),
  },
  additions: (names: string): Phrase =>
    phrase(
      `ImaGetCha can't run Playgraph's additions: ${names}`,
      `ImaGetCha 无法运行 Playgraph 的扩展：${names}`,
      `Playgraph の拡張は ImaGetCha では動きません: ${names}`,
    ),
  keepAdditions: phrase(
    'Keep them. The export will run only in Playgraph.',
    '保留它们。导出的游戏只能在 Playgraph 中运行。',
    'そのまま残す（Playgraph でしか動きません）',
  ),
  losses: phrase("What won't carry over", '不会导出的内容', '引き継がれないもの'),
  noLosses: phrase('Everything carries over.', '所有内容都会导出。', 'すべて引き継がれます。'),
  hasErrors: (count: number): Phrase =>
    phrase(
      `The game has ${count === 1 ? 'an error' : `${count} errors`}, and so will the export. See Problems.`,
      `游戏有 ${count} 个错误，导出后依然存在。请查看“问题”。`,
      `ゲームに ${count} 件のエラーがあり、エクスポートにも残ります。「問題」を確認してください。`,
    ),
  saveTo: phrase('Save to', '保存到', '保存先'),
  browse: phrase('Browse…', '浏览…', '参照…'),
  exported: (path: string): Phrase =>
    phrase(`Exported to ${path}`, `已导出到 ${path}`, `${path} にエクスポートしました`),
  preview: phrase('Preview', '预览', 'プレビュー'),
  copy: phrase('Copy', '复制', 'コピー'),
  copied: phrase('Copied.', '已复制。', 'コピーしました。'),
  drawing: phrase('Drawing…', '正在绘制…', '描画中…'),
  savePicture: phrase('Save picture', '保存图片', '画像を保存'),
};
