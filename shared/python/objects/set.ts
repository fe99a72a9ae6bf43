import { spend } from '../budget.ts';
import { hashKey } from './hash.ts';
import { type HashKey, type PyObject, PySet } from './types.ts';

export type SetOperator = '|' | '&' | '-' | '^';

export function setOf(items: Iterable<PyObject>, frozen = false): PySet {
  spend(16);
  const members = new Map<HashKey, PyObject>();
  for (const item of items) {
    spend(12);
    const key = hashKey(item);
    if (!members.has(key)) members.set(key, item);
  }
  return new PySet(members, frozen);
}

export function combineSets(operator: SetOperator, left: PySet, right: PySet): PySet {
  const only = (from: PySet, other: PySet, shared: boolean): PyObject[] =>
    membersOf(from).filter((item) => other.members.has(hashKey(item)) === shared);
  const [smaller, larger] = right.members.size > left.members.size ? [left, right] : [right, left];
  const items = {
    '|': () => [...membersOf(left), ...membersOf(right)],
    '&': () => only(smaller, larger, true),
    '-': () => only(left, right, false),
    '^': () => [...only(right, left, false), ...only(left, right, false)],
  }[operator]();
  return setOf(items, left.frozen);
}

/**
 * Python leaves a set's order open. Whole numbers come in the order of CPython's hash table, which people
 * have seen and may lean on; anything else in the order of insertion.
 */
export function membersOf(set: PySet): PyObject[] {
  spend(set.members.size * 4);
  const keys = [...set.members.keys()];
  const ordered = keys.every((key): key is number => Number.isInteger(key)) ? tableOrder(keys) : keys;
  return ordered.map((key) => set.members.get(key) as PyObject);
}

type Table = (number | undefined)[];

function tableOrder(numbers: readonly number[]): number[] {
  const occupied = (table: Table): number[] => table.filter((slot) => slot !== undefined);
  const emptyTable = (size: number): Table => Array<undefined>(size).fill(undefined);
  let table = emptyTable(8);
  for (const [index, number] of numbers.entries()) {
    place(table, number);
    const used = index + 1;
    if (used * 5 < (table.length - 1) * 3) continue;
    const earlier = occupied(table);
    table = emptyTable(2 ** (32 - Math.clz32(used * (used > 50_000 ? 2 : 4))));
    for (const each of earlier) place(table, each);
  }
  return occupied(table);
}

function place(table: Table, number: number): void {
  const mask = table.length - 1;
  const hash = number === -1 ? -2 : number;
  let perturb: bigint | undefined;
  for (let start = hash & mask; ;) {
    const last = start + 9 <= mask ? start + 9 : start;
    for (let slot = start; slot <= last; slot++) {
      if (table[slot] !== undefined) continue;
      table[slot] = number;
      return;
    }
    spend(8);
    perturb = (perturb ?? BigInt.asUintN(64, BigInt(hash))) >> 5n;
    start = (start * 5 + 1 + Number(perturb & BigInt(mask))) & mask;
  }
}
