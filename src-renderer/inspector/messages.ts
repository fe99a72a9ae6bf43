import { phrase, type Phrase } from '../../shared/phrase.ts';

export const messages = {
  selected: (count: number): Phrase =>
    phrase(`${count} nodes selected`, `已选择 ${count} 个节点`, `${count} 個のノードを選択中`),
};
