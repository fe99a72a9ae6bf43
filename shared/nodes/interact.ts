import { phrase, UserError } from '../phrase.ts';
import { typeName } from '../python/index.ts';
import { isList, List } from '../python/value.ts';
import type { Answer } from '../runtime/scene.ts';
import { APPEND, INPUT_FIELD, NEXT_FIELD, type Effect, type NodeKind, type StepContext } from './kind.ts';

export const MAX_ANSWER_LENGTH = 10_000;

function choicesOf(context: StepContext, freeText: boolean): List {
  const written = context.attributes.get('choices') ?? '';
  if (freeText && written === '') return List.adopt([]);
  const choices = context.evaluateAsValue('choices');
  if (!isList(choices)) {
    const type = typeName(choices);
    const message = phrase(
      `The choices must be a list, but the expression gave a ${type}.`,
      `选项必须是列表，但表达式得到的是 ${type}。`,
      `選択肢はリストでなければなりませんが、式の結果は ${type} でした。`,
    );
    context.fail('choices', message, choices);
  }
  if (choices.length === 0 && !freeText) {
    const message = phrase(
      'The list of choices is empty, so the player has nothing to pick.',
      '选项列表为空，玩家无从选择。',
      '選択肢のリストが空なので、プレイヤーは何も選べません。',
    );
    context.fail('choices', message, choices);
  }
  return choices;
}

function take(answer: Answer, choices: List, freeText: boolean): Effect {
  const choice = 'choice' in answer ? answer.choice : freeText ? -1 : choices.toArray().indexOf(answer.text);
  const output = Number.isInteger(choice) && choice >= 0 ? choices.at(choice) : undefined;
  if (output !== undefined) return { choices, choice, output };
  if ('text' in answer && freeText) {
    if (answer.text.length <= MAX_ANSWER_LENGTH) return { choices, output: answer.text };
    throw new UserError(
      phrase(
        `An answer may have at most ${MAX_ANSWER_LENGTH} characters.`,
        `回答最多 ${MAX_ANSWER_LENGTH} 个字符。`,
        `回答は ${MAX_ANSWER_LENGTH} 文字までです。`,
      ),
    );
  }
  const given = 'text' in answer ? JSON.stringify(answer.text.slice(0, 80)) : answer.choice + 1;
  const last = choices.length;
  throw new UserError(
    last === 0
      ? phrase(
          `There is no choice ${given}: this node takes typed text only.`,
          `没有选项 ${given}：此节点只接受输入的文字。`,
          `選択肢 ${given} はありません。このノードは文字入力のみ受け付けます。`,
        )
      : phrase(
          `There is no choice ${given}. Answer with a number from 1 to ${last}.`,
          `没有选项 ${given}。请回答 1 到 ${last} 之间的数字。`,
          `選択肢 ${given} はありません。1 から ${last} の番号で答えてください。`,
        ),
  );
}

export const interact: NodeKind = {
  type: 'Interact',
  summary: phrase('Lets the player choose or type', '让玩家选择或输入', 'プレイヤーが選択または入力します'),
  addition: false,
  fields: [
    INPUT_FIELD,
    { name: 'choices', kind: 'expression', initial: "['Yes', 'No']" },
    { name: 'free_text', kind: 'flag', addition: true },
    { name: 'output', kind: 'outputMode', initial: APPEND, required: true },
    NEXT_FIELD,
  ],
  impliedBy: ['choices', 'free_text'],
  writes: 'byMode',
  check(attributes) {
    if (attributes.get('free_text') === true || (attributes.get('choices') ?? '') !== '') return [];
    const message = phrase(
      'The player has no way to answer. Give choices, or allow typed answers.',
      '玩家无法回答。请提供选项，或允许输入文字。',
      'プレイヤーが答える方法がありません。選択肢を用意するか、文字入力を許可してください。',
    );
    return [{ severity: 'error', field: 'choices', message }];
  },
  begin(context) {
    const freeText = context.attributes.get('free_text') === true;
    const choices = choicesOf(context, freeText);
    return { kind: 'answer', choices, freeText, finish: (answer) => take(answer, choices, freeText) };
  },
};
