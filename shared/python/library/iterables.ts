import { spend } from '../budget.ts';
import { raise } from '../error.ts';
import { add, toInt, toSize } from '../numbers/integers.ts';
import { ordered } from '../objects/compare.ts';
import { itemsOf, iterate } from '../objects/iterate.ts';
import { binary } from '../objects/operators.ts';
import { getSlice } from '../objects/subscript.ts';
import {
  type Int,
  isTruthy,
  listOf,
  PyIterator,
  type PyObject,
  PySet,
  Range,
  Tuple,
  typeName,
} from '../objects/types.ts';
import { call, functions, restOf } from './signature.ts';

function keyOf(item: PyObject, key: PyObject): PyObject {
  return key === null ? item : call(key, [item]);
}

function extreme(name: string, better: '<' | '>') {
  return (first: PyObject, rest: PyObject, key: PyObject = null, fallback?: PyObject): PyObject => {
    const others = restOf(rest);
    if (others.length > 0 && fallback !== undefined) {
      raise('TypeError', `Cannot specify a default for ${name}() with multiple positional arguments`);
    }
    let best = fallback;
    let bestRank: PyObject | undefined;
    for (const item of others.length > 0 ? [first, ...others] : iterate(first)) {
      const rank = keyOf(item, key);
      if (bestRank === undefined || ordered(better, rank, bestRank)) [best, bestRank] = [item, rank];
    }
    return best === undefined ? raise('ValueError', `${name}() arg is an empty sequence`) : best;
  };
}

function sorted(iterable: PyObject, key: PyObject = null, reverse: PyObject = false): PyObject {
  const items = itemsOf(iterable);
  const descending = toSize(reverse) !== 0;
  const ranked = items.map((item) => ({ item, rank: keyOf(item, key) }));
  // Reversing before and after keeps equal items in their order.
  if (descending) ranked.reverse();
  spend(ranked.length * 8);
  ranked.sort((a, b) => (ordered('<', a.rank, b.rank) ? -1 : Number(ordered('<', b.rank, a.rank))));
  if (descending) ranked.reverse();
  return listOf(ranked.map(({ item }) => item));
}

function reversed(sequence: PyObject): PyIterator {
  if (sequence instanceof Range) return iterate(getSlice(sequence, null, null, -1));
  if (sequence instanceof PySet || sequence instanceof PyIterator)
    raise('TypeError', `'${typeName(sequence)}' object is not reversible`);
  return new PyIterator('reversed', iterate(listOf(itemsOf(sequence).reverse())));
}

function* enumerate(first: Int, items: PyIterator): Generator<PyObject> {
  let index = first;
  for (const item of items) {
    spend(8);
    yield new Tuple([index, item]);
    index = add(index, 1);
  }
}

function* rows<Row>(columns: readonly PyIterator[], finish: (row: PyObject[]) => Row): Generator<Row> {
  while (columns.length > 0) {
    const row: PyObject[] = [];
    for (const column of columns) {
      spend(8);
      const next = column.next();
      if (next.done) return;
      row.push(next.value);
    }
    yield finish(row);
  }
}

function* filter(test: PyObject, items: PyIterator): Generator<PyObject> {
  for (const item of items) {
    spend(2);
    if (isTruthy(keyOf(item, test))) yield item;
  }
}

function finds(iterable: PyObject, truth: boolean): boolean {
  for (const item of iterate(iterable)) if (isTruthy(item) === truth) return true;
  return false;
}

export const ITERABLE_FUNCTIONS = functions({
  'min(first, *others, key?, default?)': extreme('min', '<'),
  'max(first, *others, key?, default?)': extreme('max', '>'),
  'sorted(iterable, *, key?, reverse?)': sorted,
  'reversed(sequence)': reversed,
  'any(iterable)': (iterable) => finds(iterable, true),
  'all(iterable)': (iterable) => !finds(iterable, false),
  'sum(iterable, /, start?)': (iterable, start = 0) => {
    const items = iterate(iterable);
    if (typeof start === 'string') raise('TypeError', "sum() can't sum strings [use ''.join(seq) instead]");
    let total: PyObject = start;
    for (const item of items) total = binary('+', total, item);
    return total;
  },
  'enumerate(/, iterable, start?)': (iterable, start = 0) =>
    new PyIterator('enumerate', enumerate(toInt(start), iterate(iterable))),
  'zip(*iterables)': (iterables) =>
    new PyIterator(
      'zip',
      rows(restOf(iterables).map(iterate), (row) => new Tuple(row)),
    ),
  'map(function, iterable, *others)': (callee, first, others) =>
    new PyIterator(
      'map',
      rows([first, ...restOf(others)].map(iterate), (row) => call(callee, row)),
    ),
  'filter(function, iterable)': (test, iterable) => new PyIterator('filter', filter(test, iterate(iterable))),
  'iter(iterable)': iterate,
  'next(iterator, default?)': (iterator, fallback) => {
    if (!(iterator instanceof PyIterator))
      return raise('TypeError', `'${typeName(iterator)}' object is not an iterator`);
    const next = iterator.next();
    if (!next.done) return next.value;
    return fallback === undefined ? raise('StopIteration', 'there are no more items') : fallback;
  },
});
