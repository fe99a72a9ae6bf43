import { phrase, type Phrase } from '../../../shared/phrase.ts';

export const words = {
  home: phrase('Back to the welcome screen', '返回欢迎页', 'ようこそ画面に戻る'),
  gameMenu: phrase('Game menu', '游戏菜单', 'ゲームメニュー'),
  unsaved: phrase('Unsaved', '未保存', '未保存'),
  saving: phrase('Saving…', '正在保存…', '保存中…'),
  export: phrase('Export', '导出', 'エクスポート'),
  mode: phrase('Mode', '模式', 'モード'),
  editMode: phrase('Edit', '编辑', '編集'),
  playMode: phrase('Play mode', '游玩模式', 'プレイモード'),
  setups: {
    escape: phrase('Edit the room', '编辑房间', '部屋を編集'),
    werewolf: phrase('Edit the village', '编辑村庄', '村を編集'),
  },

  panels: {
    stage: phrase('Stage', '舞台', 'ステージ'),
    inspector: phrase('Inspector', '检查器', 'インスペクター'),
    dock: phrase('Dock', '底部面板', 'ドック'),
  },
  resize: ({ en, zh, ja }: Phrase): Phrase => phrase(`Resize: ${en}`, `调整大小：${zh}`, `サイズ変更：${ja}`),

  keepsFormat: phrase('ImaGetCha format', 'ImaGetCha 格式', 'ImaGetCha 形式'),
  keepsFormatWhy: phrase(
    "This game uses only ImaGetCha's own node types and attributes, so it exports to ImaGetCha as it is.",
    '此游戏只使用 ImaGetCha 自有的节点类型和属性，可以直接导出到 ImaGetCha。',
    'このゲームは ImaGetCha 本来のノードと属性だけを使っているので、そのまま ImaGetCha にエクスポートできます。',
  ),
  additions: phrase('Playgraph additions', '含 Playgraph 扩展', 'Playgraph 拡張あり'),
  additionsWhy: phrase(
    "These use what ImaGetCha doesn't have. The game runs in Playgraph and as a web page, but not in ImaGetCha.",
    '以下节点使用了 ImaGetCha 没有的功能。游戏可在 Playgraph 中或作为网页运行，但不能在 ImaGetCha 中运行。',
    '次のノードは ImaGetCha にない機能を使っています。Playgraph やウェブページでは動きますが、ImaGetCha では動きません。',
  ),
};
