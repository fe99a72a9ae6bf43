import { phrase, type Phrase } from '../../../shared/phrase.ts';

function some(paths: readonly string[]): string {
  return paths.slice(0, 4).join(', ') + (paths.length > 4 ? ` (+${paths.length - 4})` : '');
}

function when(time: Date, locale: string): string {
  return time.toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });
}

export const text = {
  openTitle: phrase('Open a game', '打开游戏', 'ゲームを開く'),
  chooseGame: phrase(
    'This folder holds several games',
    '此文件夹中有多个游戏',
    'このフォルダーには複数のゲームがあります',
  ),
  dropNeedsDesktop: phrase(
    "A browser doesn't tell where a dropped folder is. Use Open instead.",
    '浏览器不会提供拖入文件夹的位置。请改用“打开”。',
    'ブラウザーではドロップしたフォルダーの場所がわかりません。「開く」を使ってください。',
  ),

  leaveTitle: (name: string): Phrase =>
    phrase(`Save changes to ${name}?`, `保存对 ${name} 的修改吗？`, `${name} の変更を保存しますか？`),
  leave: phrase(
    "Your changes will be lost if you don't save them.",
    '如果不保存，修改将会丢失。',
    '保存しないと、変更は失われます。',
  ),
  dontSave: phrase("Don't save", '不保存', '保存しない'),
  saveFailed: phrase('The game was not saved', '游戏未能保存', 'ゲームを保存できませんでした'),
  editsStay: phrase(
    'Your edits are still open in this window.',
    '你的修改仍保留在此窗口中。',
    '編集内容はこのウィンドウに残っています。',
  ),

  later: phrase('Decide later', '稍后决定', 'あとで決める'),
  reloaded: (paths: readonly string[]): Phrase =>
    phrase(
      `Reloaded from disk: ${some(paths)}`,
      `已从磁盘重新载入：${some(paths)}`,
      `ディスクから再読み込みしました：${some(paths)}`,
    ),
  folderGone: phrase(
    "The game's files are gone from the disk. It is still open here, and Save writes it back.",
    '游戏文件已从磁盘上消失。游戏仍在此处打开，保存即可重新写入。',
    'ゲームのファイルがディスクからなくなりました。ここでは開いたままなので、保存すると書き戻せます。',
  ),
  conflictTitle: phrase(
    'Changed here and on disk',
    '此处和磁盘上都有修改',
    'ここでもディスク上でも変更されています',
  ),
  conflict: (paths: readonly string[]): Phrase =>
    phrase(
      `Another program changed ${some(paths)}, where you have unsaved edits.\n\nIf you keep yours, they replace the other version when you save. If you use the disk's, Undo brings yours back.`,
      `其他程序修改了 ${some(paths)}，而你对它也有未保存的修改。\n\n保留你的版本，保存时将覆盖另一版本。使用磁盘上的版本后，可通过撤销找回你的修改。`,
      `未保存の編集がある ${some(paths)} を、別のプログラムが変更しました。\n\n自分の編集を残すと、保存時にもう一方を上書きします。ディスクの内容を使っても、「元に戻す」で編集を取り戻せます。`,
    ),
  useDisk: phrase("Use the disk's", '使用磁盘版本', 'ディスクの内容を使う'),
  keepMine: phrase('Keep mine', '保留我的修改', '自分の編集を残す'),

  draftFailed: phrase(
    'No recovery draft could be kept.',
    '无法保留恢复草稿。',
    '復元用の下書きを残せませんでした。',
  ),
  recoverTitle: phrase('Restore unsaved changes?', '恢复未保存的修改吗？', '未保存の変更を復元しますか？'),
  recover: (time: Date, paths: readonly string[]): Phrase =>
    phrase(
      `Edits to ${some(paths)} from ${when(time, 'en')} were never saved. Restoring them changes no file until you save.`,
      `${when(time, 'zh')} 对 ${some(paths)} 的修改尚未保存。恢复后，在你保存之前不会改动任何文件。`,
      `${when(time, 'ja')} の ${some(paths)} への編集は保存されていません。復元しても、保存するまでファイルは変わりません。`,
    ),
  recoverConflict: (paths: readonly string[]): Phrase =>
    phrase(
      `${some(paths)} has changed on disk since. Saving the restored version would replace that change.`,
      `此后 ${some(paths)} 在磁盘上又有改动。保存恢复的版本会覆盖该改动。`,
      `その後 ${some(paths)} はディスク上で変更されています。復元した内容を保存すると、その変更は上書きされます。`,
    ),
  discard: phrase('Discard', '丢弃', '破棄'),
  restore: phrase('Restore', '恢复', '復元'),
};
