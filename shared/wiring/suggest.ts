// What the builders start from, so that a first click gives something that already works.
import { setAttribute } from '../flow/edit.ts';
import { outputIdOf } from '../flow/node.ts';
import { writersOf } from '../flow/resolve.ts';
import type { Flow, FlowNode } from '../flow/types.ts';
import { OVERWRITE } from '../nodes/kind.ts';
import { isDict, isList, List, type Value } from '../python/value.ts';
import {
  COMPARISONS,
  literal,
  needsTwo,
  sourceLabel,
  type Comparison,
  type Operand,
  type Recipe,
  type Test,
} from './model.ts';
import type { Path } from './path.ts';
import { asKind, blankLike, kindOf } from './value-kinds.ts';

/** The test that suits a value: a switch is on or off, a list holds something, the rest equal something. */
export function testFor(sample: Value | undefined): Test {
  if (typeof sample === 'boolean' || isDict(sample)) return { comparison: 'isTrue' };
  return withComparison({ comparison: 'is' }, isList(sample) ? 'contains' : 'is', sample);
}

export function withComparison({ other }: Test, comparison: Comparison, sample: Value | undefined): Test {
  if (!needsTwo(COMPARISONS[comparison])) return { comparison };
  if (other && other.kind !== 'literal') return { comparison, other };
  const among = comparison === 'isIn' || comparison === 'isNotIn';
  const inside = comparison === 'contains' || comparison === 'lacks';
  const like = blankLike((inside && isList(sample) ? sample.at(0) : sample) ?? '');
  return { comparison, other: literal(asKind(other?.value ?? null, among ? 'list' : kindOf(like))) };
}

const ENTRIES_LOOKED_AT = 20;
const FIELD_DEPTH = 3;

/** The fields that a list's entries have, nested ones too. */
export function fieldsOfEntries(list: Value | undefined): Path[] {
  const fields = new Map<string, Path>();
  const collect = (value: Value, path: Path): void => {
    if (path.length > 0) fields.set(JSON.stringify(path), path);
    if (isDict(value) && path.length < FIELD_DEPTH)
      for (const [key, item] of value) collect(item, [...path, key]);
  };
  if (isList(list))
    for (const entry of list.toArray(Math.max(list.length - ENTRIES_LOOKED_AT, 0))) collect(entry, []);
  return [...fields.values()];
}

const NO_ITEMS = List.adopt<Value>([]);

/** What the operations that change a value start from, before the first write. */
const STARTS: Partial<Record<Recipe['operation'], Value>> = {
  add: 0,
  subtract: 0,
  append: NO_ITEMS,
  remove: NO_ITEMS,
};

/** A first recipe for an operation. `own` is the value that the node keeps, if it keeps one. */
export function recipeFor(operation: Recipe['operation'], before: Recipe | undefined, own?: Operand): Recipe {
  const previous = before?.operation === 'record' ? undefined : before;
  const start = STARTS[operation];
  if (operation === 'record') return { operation, fields: [] };
  if (operation === 'roll') return { operation, a: literal(1), b: literal(6) };
  if (start !== undefined) {
    if (previous && STARTS[previous.operation] === start) return { ...previous, operation };
    return { operation, a: own ?? literal(start), b: literal(start === 0 ? 1 : '') };
  }
  const usable = previous && STARTS[previous.operation] === undefined ? previous.a : undefined;
  if (operation === 'set') return { operation, a: usable ?? literal('') };
  const isListed = usable && (usable.kind !== 'literal' || isList(usable.value));
  return { operation, a: isListed ? usable : literal(List.adopt<Value>([''])) };
}

/** A Data node that changes its own value must overwrite it, and needs one to start from. */
export function prepareFor(flow: Flow, node: FlowNode, recipe: Recipe): Flow {
  const start = STARTS[recipe.operation];
  const id = outputIdOf(node);
  if (start === undefined || recipe.operation === 'record') return flow;
  if (recipe.a.kind !== 'pick' || sourceLabel(recipe.a.source) !== id || recipe.a.path.length > 0)
    return flow;
  const others = writersOf(flow, id).filter((writer) => writer.key !== node.key);
  const initial = node.attributes.get('initial');
  const overwriting = setAttribute(flow, node.key, 'output', OVERWRITE);
  if (others.some((writer) => writer.attributes.has('initial'))) return overwriting;
  // A starting value that the author gave stays; a blank one of the wrong kind was only a suggestion.
  const blank = initial === undefined || initial === 0 || (isList(initial) && initial.length === 0);
  return blank ? setAttribute(overwriting, node.key, 'initial', start) : overwriting;
}
