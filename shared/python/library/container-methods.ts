import { raise } from '../error.ts';
import { brief } from '../format/repr.ts';
import { toInt } from '../numbers/integers.ts';
import { contains, isSubset, matches } from '../objects/compare.ts';
import { dictGet } from '../objects/dict.ts';
import { itemsOf, iterate } from '../objects/iterate.ts';
import { combineSets, setOf, type SetOperator } from '../objects/set.ts';
import { DictView, type PyDict, type PyObject, type PySet, typeName } from '../objects/types.ts';
import { methods, restOf } from './signature.ts';

/** Values never change, so a copy is the value itself. */
export const COPY = methods<PyObject>({ 'copy()': (self) => self });

export const SEQUENCE_METHODS = methods<PyObject>({
  'count(value)': (self, sought) => itemsOf(self).filter((item) => matches(item, sought)).length,
  'index(value, start?, stop?)': (self, sought, start = 0, stop) => {
    const items = itemsOf(self);
    const position = (bound: PyObject): number => {
      const index = Number(toInt(bound));
      return index < 0 ? index + items.length : index;
    };
    const [from, to] = [position(start), stop === undefined ? items.length : position(stop)];
    const found = items.findIndex((item, index) => index >= from && index < to && matches(item, sought));
    return found >= 0 ? found : raise('ValueError', `${brief(sought)} is not in ${typeName(self)}`);
  },
});

export const DICT_METHODS = methods<PyDict>({
  'get(key, default?)': (self, key, fallback = null) => {
    const value = dictGet(self, key);
    return value === undefined ? fallback : value;
  },
  'keys()': (self) => new DictView('keys', self),
  'values()': (self) => new DictView('values', self),
  'items()': (self) => new DictView('items', self),
});

function combine(operator: SetOperator, self: PySet, others: readonly PyObject[]): PySet {
  return others.reduce<PySet>((result, other) => combineSets(operator, result, setOf(iterate(other))), self);
}

export const DISJOINT = methods<PyObject>({
  'isdisjoint(other)': (self, other) => {
    for (const item of iterate(other)) if (contains(self, item)) return false;
    return true;
  },
});

export const SET_METHODS = methods<PySet>({
  'union(*others)': (self, others) => combine('|', self, restOf(others)),
  'intersection(*others)': (self, others) => combine('&', self, restOf(others)),
  'difference(*others)': (self, others) => combine('-', self, restOf(others)),
  'symmetric_difference(other)': (self, other) => combine('^', self, [other]),
  'issubset(other)': (self, other) => isSubset(self, setOf(iterate(other))),
  'issuperset(other)': (self, other) => isSubset(setOf(iterate(other)), self),
});
