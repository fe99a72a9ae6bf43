import { parseExpression } from '../python/analysis.ts';
import { PyError } from '../python/error.ts';
import type { Expression } from '../python/syntax/ast.ts';

export interface Holes<Part> {
  readonly a: Part;
  readonly b?: Part;
}

/** Undefined for a text that is not one expression. */
export function tryParse(text: string): Expression | undefined {
  try {
    return parseExpression(text);
  } catch (error) {
    if (error instanceof PyError) return undefined;
    throw error;
  }
}

export function fillPattern(pattern: string, { a, b = 'None' }: Holes<string>): string {
  return pattern.replace(/_[ab]/g, (hole) => (hole === '_a' ? a : b));
}

/** Parts that mean nothing, or something else, outside their parent. */
const NOT_OPERANDS = ['starred', 'slice'];

/** What stands for `_a` and `_b`, if the expression has the pattern's shape. */
export function matchPattern(pattern: string, expression: Expression): Holes<Expression> | undefined {
  const holes: { a?: Expression; b?: Expression } = {};

  function matches(wanted: unknown, found: unknown): boolean {
    if (typeof wanted !== 'object' || typeof found !== 'object' || !wanted || !found) return wanted === found;
    const node = wanted as Expression;
    if (node.kind === 'name' && (node.name === '_a' || node.name === '_b')) {
      holes[node.name === '_a' ? 'a' : 'b'] = found as Expression;
      return !NOT_OPERANDS.includes((found as Expression).kind);
    }
    const partOf = (object: object, key: string): unknown => (object as Record<string, unknown>)[key];
    const keys = new Set([...Object.keys(wanted), ...Object.keys(found)]);
    return [...keys].every((key) => key === 'span' || matches(partOf(wanted, key), partOf(found, key)));
  }

  return matches(parseExpression(pattern), expression) && holes.a ? { a: holes.a, b: holes.b } : undefined;
}
