import { phrase } from '../../../shared/phrase.ts';

export const messages = {
  title: phrase('Problems', '问题', '問題'),
  none: phrase('No problems found', '没有发现问题', '問題は見つかりません'),
  noneHint: phrase(
    'The game is checked as you type.',
    '输入时会自动检查游戏。',
    '入力のたびに自動でチェックします。',
  ),
  error: phrase('Error', '错误', 'エラー'),
  warning: phrase('Warning', '警告', '警告'),
};
