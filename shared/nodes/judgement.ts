import { phrase, type Phrase } from '../phrase.ts';
import { isTruthy } from '../python/index.ts';
import { INPUT_FIELD, type NodeKind } from './kind.ts';

const READS_AS_FALSE = /^\s*(false|no|none|null|0|否|不|不是|不需要|假|无|いいえ|偽|なし)\s*$/i;

function misleadingText(value: unknown): Phrase | undefined {
  if (typeof value !== 'string' || !READS_AS_FALSE.test(value)) return undefined;
  const text = JSON.stringify(value);
  return phrase(
    `The value is the text ${text}, and any text that isn't empty counts as true. Ask for true or false without quotes, or compare the text.`,
    `该值是文本 ${text}，而非空文本一律视为真。请让模型返回不带引号的 true 或 false，或直接比较文本。`,
    `値は文字列 ${text} で、空でない文字列はすべて真になります。引用符なしの true / false を求めるか、文字列を比較してください。`,
  );
}

export const judgement: NodeKind = {
  type: 'Judgement',
  summary: phrase('Takes one of two ways, by a condition', '根据条件二选一', '条件によって二手に分かれます'),
  addition: false,
  fields: [
    INPUT_FIELD,
    { name: 'judgement_input', kind: 'bindings', initial: new Map() },
    { name: 'value', kind: 'expression', initial: 'True', required: true },
    { name: 'if_true_next', kind: 'exit', initial: null },
    { name: 'if_false_next', kind: 'exit', initial: null },
  ],
  impliedBy: ['judgement_input', 'if_true_next', 'if_false_next'],
  writes: 'nothing',
  begin: (context) => ({
    kind: 'nothing',
    finish() {
      const result = context.evaluate('value');
      const value = isTruthy(result);
      return { value, exit: value ? 'if_true_next' : 'if_false_next', warning: misleadingText(result) };
    },
  }),
};
