import { phrase } from '../../shared/phrase.ts';

/** Words that many screens share. */
export const common = {
  cancel: phrase('Cancel', '取消', 'キャンセル'),
  close: phrase('Close', '关闭', '閉じる'),
  done: phrase('Done', '完成', '完了'),
  add: phrase('Add', '添加', '追加'),
  remove: phrase('Remove', '移除', '削除'),
  save: phrase('Save', '保存', '保存'),
  retry: phrase('Retry', '重试', '再試行'),
};
