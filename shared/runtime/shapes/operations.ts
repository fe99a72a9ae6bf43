// What arithmetic and comparisons tell about their operands.
import type { BinaryOperator, CompareOperator } from '../../python/syntax/ast.ts';
import { isDict, isList, type Value } from '../../python/value.ts';
import { note, type Shape } from './shape.ts';
import {
  itemsOf,
  mark,
  mergeTables,
  numberIn,
  sequenceOf,
  shapesIn,
  sourcesOf,
  type Sum,
  type Symbolic,
  type Symbols,
  textOf,
  union,
  valuesIn,
} from './symbols.ts';

const MOST_SUMS = 6;
export const SOME_NUMBER: Sum = { kind: 'sum', base: 0, terms: new Map(), total: true };

function kindOf(symbol: Symbolic): 'number' | 'text' | 'list' | 'dict' | undefined {
  if (symbol.kind === 'shape')
    return (['number', 'text', 'list', 'dict'] as const).find((trait) => symbol.has(trait));
  if (symbol.kind !== 'known')
    return ({ sum: 'number', length: 'number', text: 'text', sequence: 'list', table: 'dict' } as const)[
      symbol.kind
    ];
  if (typeof symbol.value === 'string') return 'text';
  if (isList(symbol.value)) return 'list';
  if (isDict(symbol.value)) return 'dict';
  return numberIn(symbol.value) === undefined ? undefined : 'number';
}

function commonKind(symbols: Symbols): ReturnType<typeof kindOf> {
  return symbols.map(kindOf).find((kind) => kind !== undefined);
}

export function sumsOf(symbols: Symbols): Sum[] {
  const sums = symbols.flatMap((symbol): Sum[] => {
    if (symbol.kind === 'sum') return [symbol];
    if (symbol.kind === 'shape')
      return [{ kind: 'sum', base: 0, terms: new Map([[symbol, 1]]), total: false }];
    const base = symbol.kind === 'known' ? numberIn(symbol.value) : undefined;
    return base === undefined ? [] : [{ kind: 'sum', base, terms: new Map(), total: false }];
  });
  const inventedFirst = sums.toSorted((a, b) => Math.sign(b.terms.size) - Math.sign(a.terms.size));
  const constants = inventedFirst.findIndex(({ terms }) => terms.size === 0);
  const kept =
    constants < 0
      ? inventedFirst.slice(0, MOST_SUMS)
      : [
          ...inventedFirst.slice(0, Math.min(constants, MOST_SUMS)),
          ...inventedFirst.slice(constants, constants + 2),
        ];
  return kept.length > 0 ? kept : [SOME_NUMBER];
}

export function scaled(sum: Sum, factor: number): Sum {
  return {
    ...sum,
    base: sum.base * factor,
    terms: new Map([...sum.terms].map(([shape, own]) => [shape, own * factor])),
  };
}

function added(left: Sum, right: Sum): Sum {
  const total = left.total || right.total || (left.terms.size > 0 && right.terms.size > 0);
  return {
    kind: 'sum',
    base: left.base + right.base,
    terms: new Map([...left.terms, ...right.terms]),
    total,
  };
}

function combined(operator: BinaryOperator, left: Sum, right: Sum): Sum {
  const isConstant = ({ terms, total, base }: Sum): boolean => terms.size === 0 && !total && base !== 0;
  if (operator === '+' || operator === '-') return added(left, scaled(right, operator === '+' ? 1 : -1));
  if (operator === '*' && isConstant(left)) return scaled(right, left.base);
  if (operator === '*' && isConstant(right)) return scaled(left, right.base);
  if ((operator === '/' || operator === '//') && isConstant(right)) return scaled(left, 1 / right.base);
  return { ...added(left, right), base: 0, total: true };
}

export function arithmetic(operator: BinaryOperator, left: Symbols, right: Symbols): Symbols {
  const both = union([left, right]);
  const kind = commonKind(operator === '%' ? left : both);
  if (operator === '|' && kind !== 'list' && kind !== 'number') return mergeTables([left, right]);
  if (operator === '%' && kind === 'text') {
    if (valuesIn(left).some((text) => typeof text === 'string' && /%[\d.]*[dif]/.test(text))) {
      mark(union([right, itemsOf(right.filter((symbol) => symbol.kind === 'sequence'))]), 'number');
    }
    return textOf([]);
  }
  if (operator === '+' && kind === undefined) return both;
  if (operator === '+' && kind === 'text') return textOf(mark(both, 'text'));
  if (operator === '*' && (kind === 'text' || kind === 'list')) {
    mark(
      both.filter((symbol) => kindOf(symbol) !== kind),
      'number',
      'whole',
    );
    return both.filter((symbol) => kindOf(symbol) === kind);
  }
  if (kind === 'list') return sequenceOf(itemsOf(mark(both, 'list')), both);
  mark(both, 'number');
  if ('//%'.includes(operator))
    mark(
      sumsOf(right).flatMap(({ terms }) => [...terms.keys()]),
      'divisor',
    );
  const rights = sumsOf(right);
  return union(sumsOf(left).map((first) => rights.map((second) => combined(operator, first, second))));
}

/** The symbols decide a branch by their truth. */
export function tested(symbols: Symbols): void {
  for (const symbol of symbols) {
    if (symbol.kind === 'shape') symbol.mark('truth', 'tested');
    if (symbol.kind === 'length') symbol.of.mark('tested');
    if (symbol.kind === 'sequence') mark(symbol.origins ?? [], 'tested');
  }
}

export function comparison(operator: CompareOperator, left: Symbols, right: Symbols): void {
  if (operator === 'in' || operator === 'not in') return membership(left, right);
  const isOrdering = /[<>]/.test(operator);
  const kind = commonKind(union([left, right]));
  if (isOrdering) mark(union([left, right]), kind === 'text' ? 'text' : 'number');
  else if (sourcesOf(left).length > 0 && sourcesOf(right).length > 0)
    mark(sourcesOf([...left, ...right]), 'twin');
  for (const [side, other] of [
    [left, right],
    [right, left],
  ] as const) {
    for (const value of valuesIn(other)) {
      if (!isOrdering) for (const shape of sourcesOf(side)) note(shape.matches, value);
      const number = numberIn(value);
      for (const symbol of side)
        if (symbol.kind === 'length' && number !== undefined) note(symbol.of.lengths, number);
    }
  }
  if (kind !== 'number' && !isOrdering) return;
  const rights = sumsOf(right);
  for (const first of sumsOf(left))
    for (const second of rights) noteTurningPoints(added(first, scaled(second, -1)));
}

/** Notes, for each invented part of a difference, the value at which it alone would make the difference zero. */
function noteTurningPoints({ base, terms, total }: Sum): void {
  for (const [shape, factor] of terms) {
    const point = Number((-base / factor).toPrecision(12)) + 0;
    if (Math.abs(point) < 1e12) note(total ? shape.totals : shape.thresholds, point);
  }
}

function membership(item: Symbols, container: Symbols): void {
  const holders = sourcesOf(container);
  for (const holder of holders) for (const value of valuesIn(item)) note(holder.mark('sized').members, value);
  const texts = valuesIn(container).filter((value) => typeof value === 'string');
  if (texts.length > 0) mark(item, 'text');
  const options = itemsOf(container);
  for (const shape of sourcesOf(item))
    for (const value of [...texts, ...valuesIn(options)]) note(shape.matches, value);
  if (sourcesOf(item).length > 0 && shapesIn(options).length > 0)
    mark([...sourcesOf(item), ...options], 'twin');
  if (holders.length === 0)
    for (const shape of shapesIn(options)) for (const value of valuesIn(item)) note(shape.matches, value);
}

export type Pass = readonly [Shape, Value];

const OPPOSITES = new Map<string, CompareOperator>(
  Object.entries({
    '<': '>=',
    '<=': '>',
    '>': '<=',
    '>=': '<',
    '==': '!=',
    '!=': '==',
    is: '!=',
    'is not': '==',
    in: 'not in',
    'not in': 'in',
  } as const),
);

/** Values for the invented operands with which the comparison comes out as `wanted`. */
export function passesFor(operator: CompareOperator, left: Symbols, right: Symbols, wanted: boolean): Pass[] {
  const test = wanted ? operator : (OPPOSITES.get(operator) as CompareOperator);
  const assign = (side: Symbols, value: Value | undefined): Pass[] =>
    value === undefined ? [] : sourcesOf(side).map((shape) => [shape, value]);
  if (test === 'in') return assign(left, valuesIn(itemsOf(right))[0]);
  const side = (own: Symbols, other: Symbols, isSmaller: boolean): Pass[] => {
    const [value] = valuesIn(other);
    if (test === '==' || test === 'is') return assign(own, value);
    if (!/[<>]/.test(test))
      return assign(
        own,
        typeof value === 'boolean' ? !value : test === 'not in' || value !== undefined ? UNLIKE : undefined,
      );
    // Against a number that changes during the game, only an extreme is safe.
    const limit = other.length === 1 ? numberIn(value) : undefined;
    if (limit === undefined) return assign(own, isSmaller ? -Number(!test.endsWith('=')) + 0 : 1000);
    return assign(own, isSmaller ? Math.ceil(limit) - 1 : Math.floor(limit) + 1);
  };
  return [
    ...side(left, right, test.startsWith('<')),
    ...(test === 'not in' ? [] : side(right, left, test.startsWith('>'))),
  ];
}

/** As a pass: any value but those that the part is compared with. */
export const UNLIKE: Value = new Map();
