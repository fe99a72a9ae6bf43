// Turns a tree into closures, once, so that evaluating walks no tree.
import { spendOnText } from '../budget.ts';
import { located, raise } from '../error.ts';
import { convert, formatObject } from '../format/spec.ts';
import { getAttribute } from '../library/attributes.ts';
import { BUILTINS, undefinedName } from '../library/builtins.ts';
import { contains, equals, ordered } from '../objects/compare.ts';
import { binary, unary } from '../objects/operators.ts';
import { setOf } from '../objects/set.ts';
import { getItem, getSlice } from '../objects/subscript.ts';
import { isTruthy, listOf, type PyObject, type Scope, Tuple } from '../objects/types.ts';
import { assignedNames, type CompareOperator, type Expression, type ExpressionOf } from '../syntax/ast.ts';
import { compileCall, compileLambda } from './calls.ts';
import { compileComprehension } from './comprehension.ts';
import { compileDict, compileItems } from './displays.ts';
import { type Code, frameAbove, type Layout, locate } from './frame.ts';

export function compileRoot(root: Expression): (scope: Scope) => PyObject {
  const code = compile(root, { names: assignedNames(root) });
  return (scope) => code({ scope, parent: undefined, slots: [] });
}

export function compile(node: Expression, layout: Layout): Code {
  const code = compileBare(node, layout);
  if (node.kind === 'constant' || node.kind === 'name') return code;
  return (frame) => {
    try {
      return code(frame);
    } catch (error) {
      throw located(error, node.span);
    }
  };
}

export function compare(operator: CompareOperator, left: PyObject, right: PyObject): boolean {
  switch (operator) {
    case '==':
      return equals(left, right);
    case '!=':
      return !equals(left, right);
    case 'in':
      return contains(right, left);
    case 'not in':
      return !contains(right, left);
    case 'is':
    case 'is not':
      return (typeof left === 'string' ? equals(left, right) : left === right) === (operator === 'is');
    default:
      return ordered(operator, left, right);
  }
}

function compileBare(node: Expression, layout: Layout): Code {
  const part = (child: Expression): Code => compile(child, layout);
  switch (node.kind) {
    case 'constant':
      return () => node.value;
    case 'name':
      return compileName(node, layout);
    case 'subscript':
      return compileSubscript(node, layout);
    case 'attribute': {
      const object = part(node.object);
      return (frame) => getAttribute(object(frame), node.name);
    }
    case 'call':
      return compileCall(node, layout);
    case 'unary': {
      const [{ operator }, operand] = [node, part(node.operand)];
      return operator === 'not'
        ? (frame) => !isTruthy(operand(frame))
        : (frame) => unary(operator, operand(frame));
    }
    case 'binary': {
      const [left, right] = [part(node.left), part(node.right)];
      return (frame) => binary(node.operator, left(frame), right(frame));
    }
    case 'logical':
      return compileLogical(node.operator === 'or', node.operands.map(part));
    case 'compare':
      return compileComparison(node.operators, node.operands.map(part));
    case 'conditional': {
      const [test, ifTrue, ifFalse] = [part(node.test), part(node.ifTrue), part(node.ifFalse)];
      return (frame) => (isTruthy(test(frame)) ? ifTrue(frame) : ifFalse(frame));
    }
    case 'list':
    case 'tuple':
    case 'set': {
      const items = compileItems(node.items, layout);
      if (node.kind === 'list') return (frame) => listOf(items(frame));
      return node.kind === 'tuple' ? (frame) => new Tuple(items(frame)) : (frame) => setOf(items(frame));
    }
    case 'dict':
      return compileDict(node, layout);
    case 'comprehension':
      return compileComprehension(node, layout);
    case 'lambda':
      return compileLambda(node, layout);
    case 'fstring':
      return compileJoin(node.parts.map(part));
    case 'field': {
      const [value, spec] = [part(node.value), node.spec ? part(node.spec) : () => ''];
      return (frame) => {
        const [object, specText] = [value(frame), spec(frame) as string];
        return formatObject(convert(object, node.conversion), specText);
      };
    }
    case 'assignment': {
      const [value, [hops, slot]] = [part(node.value), locate(layout, node.name) ?? [0, 0]];
      return (frame) => (frameAbove(frame, hops).slots[slot] = value(frame));
    }
    case 'slice':
    case 'starred':
      return () => raise('TypeError', 'indices must be integers or slices, not tuple');
  }
}

function compileName({ name, span }: ExpressionOf<'name'>, layout: Layout): Code {
  const builtin = BUILTINS.get(name);
  const global: Code = ({ scope }) => {
    const value = scope(name);
    if (value !== undefined) return value;
    if (builtin) return builtin;
    throw undefinedName(name, span);
  };
  const place = locate(layout, name);
  if (!place) return global;
  const [hops, slot] = place;
  return (frame) => {
    const value = frameAbove(frame, hops).slots[slot];
    return value === undefined ? global(frame) : value;
  };
}

function compileSubscript({ object, index }: ExpressionOf<'subscript'>, layout: Layout): Code {
  const container = compile(object, layout);
  if (index.kind !== 'slice') {
    const key = compile(index, layout);
    return (frame) => getItem(container(frame), key(frame));
  }
  const bound = (node?: Expression): Code => (node ? compile(node, layout) : () => null);
  const [lower, upper, step] = [bound(index.lower), bound(index.upper), bound(index.step)];
  return (frame) => getSlice(container(frame), lower(frame), upper(frame), step(frame));
}

function compileLogical(stopsAt: boolean, operands: readonly Code[]): Code {
  return (frame) => {
    let value: PyObject = null;
    for (const operand of operands) {
      value = operand(frame);
      if (isTruthy(value) === stopsAt) break;
    }
    return value;
  };
}

function compileComparison(operators: readonly CompareOperator[], operands: readonly Code[]): Code {
  return (frame) => {
    let left = (operands[0] as Code)(frame);
    for (let index = 0; index < operators.length; index++) {
      const right = (operands[index + 1] as Code)(frame);
      if (!compare(operators[index] as CompareOperator, left, right)) return false;
      left = right;
    }
    return true;
  };
}

function compileJoin(parts: readonly Code[]): Code {
  return (frame) => {
    let text = '';
    for (const part of parts) {
      const piece = part(frame) as string;
      spendOnText(piece.length);
      text += piece;
    }
    return text;
  };
}
