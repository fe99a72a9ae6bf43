// What an expression takes out of the names that it is given, read from its syntax.
import {
  childrenOf,
  constantKey,
  descendants,
  freeNames,
  parseExpression,
  type Expression,
} from '../../python/analysis.ts';
import type { Span } from '../../python/error.ts';

export interface Key {
  readonly key: string | number;
  readonly span: Span;
}

/** A free name and the constant subscripts that follow it. */
export interface Lookup {
  readonly name: string;
  readonly span: Span;
  readonly keys: readonly Key[];
  /** It is evaluated whenever the expression is. */
  readonly certain: boolean;
}

export interface Reading {
  readonly lookups: readonly Lookup[];
  /** The expression is one lookup and nothing else. */
  readonly isLookup: boolean;
  /** Keys that it tests for with `in` or `get`. */
  readonly tested: ReadonlySet<unknown>;
}

function alwaysEvaluated(node: Expression): readonly (Expression | undefined)[] {
  if (node.kind === 'conditional') return [node.test];
  if (node.kind === 'logical') return node.operands.slice(0, 1);
  if (node.kind === 'compare') return node.operands.slice(0, 2);
  if (node.kind === 'comprehension') return [node.clauses[0]?.iterable];
  return node.kind === 'lambda' ? [] : childrenOf(node);
}

function testedKey(node: Expression): Expression | undefined {
  if (node.kind === 'compare' && node.operators.some((operator) => operator.endsWith('in')))
    return node.operands[0];
  return node.kind === 'call' && node.callee.kind === 'attribute' && node.callee.name === 'get'
    ? node.args[0]
    : undefined;
}

/** Throws a `PyError` if the source doesn't parse. */
export function readExpression(source: string): Reading {
  const root = parseExpression(source);
  const free = new Set(freeNames(source).map(({ span }) => span[0]));
  const lookups: Lookup[] = [];
  let isLookup = false;
  const pending = [{ node: root, certain: true }];
  for (const { node, certain } of pending) {
    const keys: Key[] = [];
    let base = node;
    for (; base.kind === 'subscript'; base = base.object) {
      const key = constantKey(base.index);
      if (key === undefined) break;
      keys.unshift({ key, span: base.index.span });
    }
    if (base.kind === 'name') {
      if (free.has(base.span[0])) lookups.push({ name: base.name, span: base.span, keys, certain });
      isLookup ||= node === root;
      continue;
    }
    const always = new Set(alwaysEvaluated(base));
    for (const child of childrenOf(base))
      pending.push({ node: child, certain: certain && always.has(child) });
  }
  const tested = new Set(
    descendants(root)
      .flatMap((node) => testedKey(node) ?? [])
      .map(constantKey),
  );
  return { lookups: lookups.sort((a, b) => a.span[0] - b.span[0]), isLookup, tested };
}
