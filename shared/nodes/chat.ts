import { phrase } from '../phrase.ts';
import { INPUT_FIELD, NEXT_FIELD, OVERWRITE, type NodeKind } from './kind.ts';

export const chat: NodeKind = {
  type: 'Chat',
  summary: phrase(
    'Asks the model and keeps its reply',
    '向模型提问并保存回复',
    'モデルに尋ねて返答を保存します',
  ),
  addition: false,
  fields: [
    INPUT_FIELD,
    { name: 'prompt', kind: 'prompt', initial: 'prompt', required: true },
    { name: 'prompt_input', kind: 'bindings', initial: new Map() },
    { name: 'output', kind: 'outputMode', initial: OVERWRITE, required: true },
    NEXT_FIELD,
  ],
  impliedBy: ['prompt', 'prompt_input'],
  writes: 'byMode',
  begin(context) {
    const messages = context.messages();
    return { kind: 'reply', messages, finish: (reply) => ({ messages, output: reply }) };
  },
};
