import { phrase } from '../../shared/phrase.ts';

export const text = {
  file: phrase('File', '文件', 'ファイル'),
  edit: phrase('Edit', '编辑', '編集'),
  canvas: phrase('Canvas', '画布', 'キャンバス'),
  run: phrase('Run', '运行', '実行'),
  view: phrase('View', '视图', '表示'),
  window: phrase('Window', '窗口', 'ウィンドウ'),
  recent: phrase('Open recent', '最近打开', '最近使ったゲーム'),
  quit: phrase('Quit', '退出', '終了'),
  closeWindow: phrase('Close window', '关闭窗口', 'ウィンドウを閉じる'),
  undo: phrase('Undo', '撤销', '元に戻す'),
  redo: phrase('Redo', '重做', 'やり直す'),
  cut: phrase('Cut', '剪切', '切り取り'),
  copy: phrase('Copy', '复制', 'コピー'),
  paste: phrase('Paste', '粘贴', '貼り付け'),
  selectAll: phrase('Select all', '全选', 'すべて選択'),
  fullScreen: phrase('Full screen', '全屏', 'フルスクリーン'),

  unsaved: phrase(
    'This game has unsaved changes.',
    '此游戏有未保存的修改。',
    'このゲームには未保存の変更があります。',
  ),
  unsavedDetail: phrase(
    'If you close without saving, they are offered for recovery the next time that you open it.',
    '如果不保存就关闭，下次打开时会提示你恢复这些修改。',
    '保存せずに閉じると、次に開いたときに復元するか確認します。',
  ),
  saveAndClose: phrase('Save and close', '保存并关闭', '保存して閉じる'),
  keepEditing: phrase('Keep editing', '继续编辑', '編集を続ける'),
  closeUnsaved: phrase('Close without saving', '不保存并关闭', '保存せずに閉じる'),
  crashed: phrase(
    'The editor stopped unexpectedly.',
    '编辑器意外停止。',
    'エディターが予期せず停止しました。',
  ),
  reload: phrase('Reload and recover', '重新载入并恢复', '再読み込みして復元'),
};
