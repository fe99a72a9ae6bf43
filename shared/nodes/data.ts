import { phrase } from '../phrase.ts';
import { INPUT_FIELD, NEXT_FIELD, OVERWRITE, type NodeKind } from './kind.ts';

export const data: NodeKind = {
  type: 'Data',
  summary: phrase(
    'Keeps a value: a counter, an inventory, a roll',
    '保存数值：计数、背包、掷骰',
    '値を保持します：カウンター、持ち物、ダイス',
  ),
  addition: true,
  fields: [
    INPUT_FIELD,
    { name: 'data_input', kind: 'bindings', initial: new Map() },
    { name: 'value', kind: 'expression', initial: '0', required: true },
    { name: 'initial', kind: 'value' },
    { name: 'output', kind: 'outputMode', initial: OVERWRITE, required: true },
    NEXT_FIELD,
  ],
  // A Judgement has `value` too; it is told apart by its exits, which are looked for first.
  impliedBy: ['data_input', 'initial', 'value'],
  writes: 'byMode',
  drawsRandomly: true,
  begin: (context) => ({ kind: 'nothing', finish: () => ({ output: context.evaluateAsValue('value') }) }),
};
