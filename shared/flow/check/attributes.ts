// Whether each attribute of a node has the shape that its type asks for.
import { NODE_KINDS, NODE_TYPES } from '../../nodes/index.ts';
import { APPEND, OVERWRITE, type Field } from '../../nodes/kind.ts';
import { joinPhrases, phrase, type Phrase } from '../../phrase.ts';
import { stringifyJson } from '../../python/json.ts';
import { isDict, type Value } from '../../python/value.ts';
import { memoize } from '../memo.ts';
import { nearMatch, suggesting } from '../near.ts';
import { exitsOf, labelOf, outputModeOf, typeNamed } from '../node.ts';
import { classFault } from '../paths.ts';
import type { FlowNode, Problem } from '../types.ts';
import { errorAt, listed, warningAt } from './problem.ts';

const SHAPES = {
  label: phrase('a text or a number', '文本或数字', '文字列か数値'),
  inputs: phrase('an object of names and paths', '由名称和路径组成的对象', '名前とパスからなるオブジェクト'),
  path: phrase('a path in quotes', '用引号括起来的路径', '引用符で囲んだパス'),
  bindings: phrase(
    'an object of names and expressions',
    '由名称和表达式组成的对象',
    '名前と式からなるオブジェクト',
  ),
  expression: phrase(
    'a Python expression in quotes',
    '用引号括起来的 Python 表达式',
    '引用符で囲んだ Python の式',
  ),
  flag: phrase('true or false', ' true 或 false', 'true か false '),
  exit: phrase(
    'null, or an object with "type", "class" and "id"',
    ' null，或含有 "type"、"class" 和 "id" 的对象',
    'null か、"type"・"class"・"id" を持つオブジェクト',
  ),
};

const ENDS_HERE = phrase(
  'Until then, the game ends there.',
  '在此之前，游戏会在那里结束。',
  'それまでは、そこでゲームが終わります。',
);

function mustBe(field: string, shape: Phrase): Phrase {
  return phrase(
    `${field} must be ${shape.en}.`,
    `${field} 必须是${shape.zh}。`,
    `${field} は${shape.ja}でなければなりません。`,
  );
}

function missing(field: string): Phrase {
  return phrase(
    `The node has no "${field}". Add it.`,
    `节点缺少“${field}”，请添加。`,
    `ノードに「${field}」がありません。追加してください。`,
  );
}

/** Says that `what` is none of the options, with the nearest of them. */
export function noneOf(what: string, value: Value | undefined, options: readonly string[]): Phrase {
  const given = stringifyJson(value ?? null).slice(0, 80);
  const all = listed(options);
  const unknown = phrase(
    `Unknown ${what} ${given}: it must be one of ${all}.`,
    `未知的 ${what} ${given}：必须是 ${all} 之一。`,
    `${what} ${given} は不明です。${all} のいずれかにしてください。`,
  );
  return suggesting(unknown, typeof value === 'string' ? nearMatch(value, options) : undefined);
}

function fieldProblems(node: FlowNode, { name, kind, required, options = [] }: Field): Problem[] {
  const value = node.attributes.get(name);
  const error = (message: Phrase, field = name): Problem[] => [errorAt(node, { field }, message)];
  // What is wrong with a prompt is told where it is looked up.
  if (kind === 'prompt' || kind === 'value') return [];
  if (value === undefined && kind === 'exit' && exitsOf(node).length > 1) {
    return [warningAt(node, { field: name }, joinPhrases([missing(name), ENDS_HERE]))];
  }
  if (value === undefined || value === null) return required ? error(missing(name)) : [];
  switch (kind) {
    case 'inputs':
    case 'bindings':
      if (!isDict(value)) return error(mustBe(name, SHAPES[kind]));
      return [...value].flatMap(([key, item]) => {
        const field = `${name}.${key}`;
        return typeof item === 'string'
          ? []
          : error(mustBe(field, SHAPES[kind === 'inputs' ? 'path' : 'expression']), field);
      });
    case 'expression':
      return typeof value === 'string' ? [] : error(mustBe(name, SHAPES.expression));
    case 'flag':
      return typeof value === 'boolean' ? [] : error(mustBe(name, SHAPES.flag));
    case 'option':
      return typeof value === 'string' && options.includes(value) ? [] : error(noneOf(name, value, options));
    case 'outputMode':
      return outputModeOf(node) === 'unknown' ? error(noneOf('output mode', value, [OVERWRITE, APPEND])) : [];
    case 'exit': {
      if (exitsOf(node).find((exit) => exit.field === name)?.target !== undefined) return [];
      const type = isDict(value) ? value.get('type') : undefined;
      const unknownType =
        type !== undefined && !typeNamed(type) ? noneOf('type', type, NODE_TYPES) : undefined;
      return error(joinPhrases([mustBe(name, SHAPES.exit), unknownType]));
    }
  }
}

function labelProblems(node: FlowNode, field: 'class' | 'id'): Problem[] {
  const value = node.attributes.get(field);
  const label = labelOf(value);
  if (label === undefined) {
    return [errorAt(node, { field }, value === undefined ? missing(field) : mustBe(field, SHAPES.label))];
  }
  const fault = field === 'class' && outputModeOf(node) !== 'nothing' ? classFault(label) : undefined;
  // Of the marks that Windows forbids, only a separator is wrong everywhere.
  return fault ? [(/[/\\]/.test(label) ? errorAt : warningAt)(node, { field }, fault)] : [];
}

/** Unknown attributes are kept and ignored, so only one that looks like a slip for a missing one is told. */
function slips(node: FlowNode): Problem[] {
  const { fields } = NODE_KINDS[node.type];
  const known = ['type', 'class', 'id', ...fields.map((field) => field.name)];
  const absent = known.filter((name) => name !== 'type' && !node.attributes.has(name));
  const kindsAbsent = fields.filter(
    ({ name, kind }) => absent.includes(name) && (kind === 'exit' || kind === 'bindings'),
  );
  const ofOtherTypes = NODE_TYPES.flatMap((type) => NODE_KINDS[type].fields);
  return [...node.attributes.keys()].flatMap((name) => {
    if (known.includes(name)) return [];
    const kind = ofOtherTypes.find((field) => field.name === name)?.kind;
    const match = kind ? kindsAbsent.find((field) => field.kind === kind)?.name : nearMatch(name, absent);
    if (match === undefined) return [];
    const ignored = phrase(
      `A ${node.type} node has no attribute "${name}", so it is ignored.`,
      `${node.type} 节点没有“${name}”属性，因此会被忽略。`,
      `${node.type} ノードに属性「${name}」はないため、無視されます。`,
    );
    return [warningAt(node, { field: name }, suggesting(ignored, match))];
  });
}

export const attributeProblems: (node: FlowNode) => readonly Problem[] = memoize((node) => {
  const kind = NODE_KINDS[node.type];
  return [
    ...labelProblems(node, 'class'),
    ...labelProblems(node, 'id'),
    ...kind.fields.flatMap((field) => fieldProblems(node, field)),
    ...(kind.check?.(node.attributes) ?? []).map((found) => ({
      ...errorAt(node, {}, found.message),
      ...found,
    })),
    ...slips(node),
  ];
});
