// A node's inputs, expressions and prompt, checked against each other and against the files that it reads.
import { GAME_NAMES, rulesOf } from '../../games/index.ts';
import { NODE_KINDS } from '../../nodes/index.ts';
import { phrase } from '../../phrase.ts';
import { RANDOM_NAMES, toValue, typeName, type PyObject } from '../../python/index.ts';
import { isList } from '../../python/value.ts';
import { randomFor } from '../../random.ts';
import { bindingsFieldOf, bindingsOf } from '../code.ts';
import { fieldsOf, inputsOf, pathsReadBy } from '../node.ts';
import { memoize } from '../memo.ts';
import { outputIdsOf, resolveInput, writersOf } from '../resolve.ts';
import type { Flow, FlowNode } from '../types.ts';
import { checkExpression } from './expressions.ts';
import { Findings, type CodeReport } from './findings.ts';
import { checkInput } from './inputs.ts';
import { shapeOf, UNKNOWN, type Known } from './known.ts';
import { cacheBy } from './problem.ts';
import { checkPrompt } from './prompt.ts';

const BLANK_CHOICE = phrase(
  'One of the choices is an empty text, so its button is blank. Fill it in, or remove it.',
  '有一个选项是空文本，按钮会是空白的。请填写或删除它。',
  '空の選択肢があり、ボタンが空白になります。入力するか削除してください。',
);

function checkChoices(findings: Findings, result: PyObject): void {
  const value = findings.attempt({ field: 'choices' }, () => toValue(result));
  const mayBeEmpty = findings.node.attributes.get('free_text') === true;
  if (isList(value) && value.toArray().some((choice) => typeof choice === 'string' && choice.trim() === ''))
    findings.warning({ field: 'choices' }, BLANK_CHOICE);
  if (value === undefined || (isList(value) && (value.length > 0 || mayBeEmpty))) return;
  const given = isList(value) ? '[]' : typeName(value);
  const message = phrase(
    `The choices must be a list that isn't empty, but this gives ${given}.`,
    `选项必须是非空列表，但这里得到的是 ${given}。`,
    `選択肢は空でないリストでなければなりませんが、これは ${given} になります。`,
  );
  findings.error({ field: 'choices' }, message);
}

/** A set-up is put to the game's own rules. */
function checkSetup(findings: Findings, setup: PyObject, file: string | undefined): void {
  const { attributes } = findings.node;
  const game = GAME_NAMES.find((name) => name === attributes.get('game'));
  if (!game || attributes.get('action') !== 'start') return;
  findings.attempt({ field: 'action_input', file }, () =>
    rulesOf(game).start(toValue(setup), randomFor(0, 0, 'check')),
  );
}

function checkCode(flow: Flow, node: FlowNode): CodeReport {
  const findings = new Findings(flow, node);
  const inputs = new Map<string, Known>();
  for (const [name, path] of inputsOf(node)) inputs.set(name, checkInput(findings, `input.${name}`, path));
  for (const name of NODE_KINDS[node.type].drawsRandomly ? RANDOM_NAMES : []) {
    if (!inputs.has(name)) inputs.set(name, UNKNOWN);
  }
  const bindings = new Map<string, Known>();
  for (const [name, source] of bindingsOf(node)) {
    bindings.set(name, checkExpression(findings, `${bindingsFieldOf(node)}.${name}`, source, inputs).known);
  }
  for (const { name: field, required } of fieldsOf(node, 'expression')) {
    const source = node.attributes.get(field);
    if (typeof source !== 'string' || (source === '' && !required)) continue;
    const { fixed } = checkExpression(findings, field, source, new Map([...inputs, ...bindings]));
    if (fixed && field === 'choices') checkChoices(findings, fixed.value);
    if (fixed && field === 'action_input') checkSetup(findings, fixed.value, fixed.file);
  }
  if (fieldsOf(node, 'prompt').length > 0) checkPrompt(findings, bindings);
  // Without the flow, which the cache would keep alive.
  return { problems: findings.problems, needs: findings.needs };
}

/** What a suggestion for a faulty path is drawn from. */
const candidatesOf = memoize((flow: Flow) => [...outputIdsOf(flow), ...flow.files.keys()].join('\n'));

/** All that a path's check depends on. A fault's suggestion depends on the rest of the game. */
function basisOf(flow: Flow, path: string): unknown[] {
  const input = resolveInput(flow, path);
  if (input.kind === 'file') return [input.path, input.value];
  if (input.kind !== 'output') return [input.kind, candidatesOf(flow)];
  const writers = writersOf(flow, input.id);
  return [input.id, writers.length > 0 ? shapeOf(writers) : candidatesOf(flow)];
}

const cached = cacheBy<FlowNode, CodeReport>();

export function codeReport(flow: Flow, node: FlowNode): CodeReport {
  const basis = pathsReadBy(node).flatMap((path) => basisOf(flow, path));
  return cached(node, basis, () => checkCode(flow, node));
}
