// The grammar of operators, loosest first.
import type { BinaryOperator, CompareOperator, Expression, Parameter } from './ast.ts';
import type { Cursor } from './cursor.ts';
import { parsePrimary } from './primaries.ts';
import { syntaxError } from './tokens.ts';

const PRECEDENCE = new Map(
  ['|', '^', '&', '<< >>', '+ -', '* / // % @'].flatMap((level, rank) =>
    level.split(' ').map((symbol) => [symbol, rank] as const),
  ),
);
const COMPARISONS = new Set(['<', '<=', '>', '>=', '==', '!=', 'in', 'is']);

/** An expression, or `name := expression`. */
export function parseNamed(cursor: Cursor): Expression {
  if (cursor.peek().kind !== 'name' || !cursor.at(':=', 1)) return parseTest(cursor);
  const { start } = cursor;
  const name = cursor.name();
  cursor.advance();
  return { kind: 'assignment', name, value: parseTest(cursor), span: cursor.spanFrom(start) };
}

export function parseTest(cursor: Cursor): Expression {
  const { start } = cursor;
  if (cursor.take('lambda')) {
    return cursor.nested(() => ({
      kind: 'lambda',
      parameters: parseParameters(cursor),
      body: parseTest(cursor),
      span: cursor.spanFrom(start),
    }));
  }
  const ifTrue = parseLogical(cursor);
  if (!cursor.take('if')) return ifTrue;
  const test = parseLogical(cursor);
  cursor.expect('else');
  return {
    kind: 'conditional',
    test,
    ifTrue,
    ifFalse: cursor.nested(() => parseTest(cursor)),
    span: cursor.spanFrom(start),
  };
}

export function parseLogical(cursor: Cursor, operator: 'or' | 'and' = 'or'): Expression {
  const { start } = cursor;
  const operands: Expression[] = [];
  do operands.push(operator === 'or' ? parseLogical(cursor, 'and') : parseNot(cursor));
  while (cursor.take(operator));
  return operands.length > 1
    ? { kind: 'logical', operator, operands, span: cursor.spanFrom(start) }
    : (operands[0] as Expression);
}

function parseNot(cursor: Cursor): Expression {
  const { start } = cursor;
  if (!cursor.take('not')) return parseComparison(cursor);
  return {
    kind: 'unary',
    operator: 'not',
    operand: cursor.nested(() => parseNot(cursor)),
    span: cursor.spanFrom(start),
  };
}

function parseComparison(cursor: Cursor): Expression {
  const { start } = cursor;
  const first = parseBinary(cursor);
  const operands = [first];
  const operators: CompareOperator[] = [];
  while (COMPARISONS.has(cursor.peek().text) || (cursor.at('not') && cursor.at('in', 1))) {
    const { text } = cursor.advance();
    const isTwoWords = text === 'not' || (text === 'is' && cursor.at('not'));
    operators.push((isTwoWords ? `${text} ${cursor.advance().text}` : text) as CompareOperator);
    operands.push(parseBinary(cursor));
  }
  return operators.length > 0
    ? { kind: 'compare', operators, operands, span: cursor.spanFrom(start) }
    : first;
}

export function parseBinary(cursor: Cursor, lowest = 0): Expression {
  const { start } = cursor;
  let left = parseFactor(cursor);
  for (;;) {
    const rank = PRECEDENCE.get(cursor.peek().text) ?? -1;
    if (rank < lowest) return left;
    const operator = cursor.advance().text as BinaryOperator;
    left = {
      kind: 'binary',
      operator,
      left,
      right: parseBinary(cursor, rank + 1),
      span: cursor.spanFrom(start),
    };
  }
}

function parseFactor(cursor: Cursor): Expression {
  const { start } = cursor;
  const operand = (): Expression => cursor.nested(() => parseFactor(cursor));
  const operator = (['-', '+', '~'] as const).find((sign) => cursor.take(sign));
  if (operator) return { kind: 'unary', operator, operand: operand(), span: cursor.spanFrom(start) };
  const left = cursor.nested(() => parsePrimary(cursor));
  return cursor.take('**')
    ? { kind: 'binary', operator: '**', left, right: operand(), span: cursor.spanFrom(start) }
    : left;
}

function parseParameters(cursor: Cursor): Parameter[] {
  const { start } = cursor;
  let parameters: Parameter[] = [];
  let kind: Parameter['kind'] = 'either';
  const check = (isValid: boolean): void => {
    if (!isValid) syntaxError('invalid parameters', cursor.spanFrom(start));
  };
  cursor.separated(':', () => {
    const last = parameters.at(-1);
    check(last?.kind !== 'keywordRest');
    if (cursor.take('/')) {
      check(kind === 'either' && parameters[0]?.kind === 'either');
      parameters = parameters.map((parameter) => ({ ...parameter, kind: 'positional' }));
    } else if (cursor.take('**')) parameters.push({ name: cursor.name(), kind: 'keywordRest' });
    else if (cursor.take('*')) {
      check(kind === 'either');
      kind = 'keyword';
      if (!cursor.at(',') || cursor.peek(1).kind !== 'name')
        parameters.push({ name: cursor.name(), kind: 'rest' });
    } else {
      const parameter = {
        name: cursor.name(),
        kind,
        fallback: cursor.take('=') ? parseTest(cursor) : undefined,
      };
      check(kind === 'keyword' || parameter.fallback !== undefined || last?.fallback === undefined);
      parameters.push(parameter);
    }
  });
  check(new Set(parameters.map(({ name }) => name)).size === parameters.length);
  return parameters;
}
