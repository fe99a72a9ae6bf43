import { GAME_NAMES, rulesOf } from '../games/index.ts';
import type { GameRules } from '../games/rules.ts';
import { joinPhrases, phrase, UserError, verbatim } from '../phrase.ts';
import { INPUT_FIELD, NEXT_FIELD, type NodeKind, type StepContext } from './kind.ts';

const ACTIONS = ['start', 'move', 'bot', 'default'];

function optionOf(context: StepContext, field: string, options: readonly string[]): string {
  const written = context.attributes.get(field);
  if (typeof written === 'string' && options.includes(written)) return written;
  const list = options.join(', ');
  return context.fail(
    field,
    phrase(
      `It must be one of: ${list}.`,
      `必须是以下之一：${list}。`,
      `次のいずれかにしてください：${list}。`,
    ),
  );
}

function start(context: StepContext, rules: GameRules): unknown {
  const setup = context.evaluateAsValue('action_input');
  try {
    return rules.start(setup, context.random('rules'));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const file = context.fileOf('action_input');
    return context.fail('action_input', joinPhrases([file ? verbatim(`${file}:`) : undefined, error.phrase]));
  }
}

function nextState(context: StepContext, name: string): unknown {
  const rules = rulesOf(name);
  const action = optionOf(context, 'action', ACTIONS);
  if (action === 'start') return start(context, rules);
  if (context.game?.name !== name) {
    const message = phrase(
      'The game has not started. A Game node of this class with the action "start" must run first.',
      '游戏尚未开始。必须先运行同一 class 中 action 为 "start" 的 Game 节点。',
      'ゲームが始まっていません。同じ class で action が "start" の Game ノードを先に実行してください。',
    );
    context.fail('action', message);
  }
  const { state } = context.game;
  if (action === 'default') return rules.moveByDefault(state, context.random('rules'));
  const move =
    action === 'bot' ? rules.botMove(state, context.random('bot')) : context.evaluateAsValue('action_input');
  return rules.move(state, move, context.random('rules'));
}

export const game: NodeKind = {
  type: 'Game',
  summary: phrase(
    "Runs a game's rules: the escape room or werewolf",
    '运行游戏规则：密室逃脱或狼人杀',
    'ゲームのルールを実行します：脱出ゲーム、人狼',
  ),
  addition: true,
  fields: [
    INPUT_FIELD,
    { name: 'game', kind: 'option', options: GAME_NAMES, initial: 'escape', required: true },
    { name: 'action', kind: 'option', options: ACTIONS, initial: 'bot', required: true },
    { name: 'action_input', kind: 'expression' },
    NEXT_FIELD,
  ],
  impliedBy: ['game', 'action', 'action_input'],
  writes: 'overwrite',
  check(attributes) {
    const action = attributes.get('action');
    if ((action !== 'start' && action !== 'move') || (attributes.get('action_input') ?? '') !== '') return [];
    const message = phrase(
      `The action "${action}" needs an expression in action_input.`,
      `action "${action}" 需要在 action_input 中给出表达式。`,
      `action "${action}" には action_input の式が必要です。`,
    );
    return [{ severity: 'error', field: 'action_input', message }];
  },
  begin: (context) => ({
    kind: 'nothing',
    finish() {
      const name = optionOf(context, 'game', GAME_NAMES);
      const state = nextState(context, name);
      return { game: { name, state }, output: rulesOf(name).view(state) };
    },
  }),
};
