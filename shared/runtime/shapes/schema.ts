import { fromPlain } from '../../python/plain.ts';
import { type Dict, isDict, isList, type Value } from '../../python/value.ts';
import { kindOf, neededKind } from './kind.ts';
import { Shape } from './shape.ts';

const TYPES = { dict: 'object', list: 'array', text: 'string', number: 'number', boolean: 'boolean' };
const DEEPEST = 8;

/** Some endpoints enforce a schema, so it states only what is sure. */
export function schemaOf(shape: Shape, example: Value | undefined, depth = 0): Dict {
  const isShown = example !== undefined && example !== null;
  const mayBeNull = shape.matches.includes(null) || (shape.has('truth') && typeof example !== 'boolean');
  if (depth > DEEPEST || !(neededKind(shape) || isShown) || (mayBeNull && depth > 0 && !shape.has('choices')))
    return new Map();
  const kind = kindOf(shape, example);
  const type = kind === 'number' && shape.has('whole') ? 'integer' : TYPES[kind];
  if (kind === 'list') {
    return fromPlain({
      type,
      items: schemaOf(shape.item ?? new Shape(), isList(example) ? example.at(0) : undefined, depth + 1),
    }) as Dict;
  }
  if (kind !== 'dict') return fromPlain({ type }) as Dict;
  // The keys of an example for a table that is only iterated are not meant literally.
  const shown = isDict(example) && !shape.entry ? example : new Map<string, Value>();
  const names = [
    ...new Set([
      ...shown.keys(),
      ...shape.keys.keys(),
      ...shape.members.filter((member) => typeof member === 'string'),
    ]),
  ].filter((name) => !shape.entry || shape.keys.get(name) !== shape.entry);
  const properties = new Map(
    names.map((name) => [name, schemaOf(shape.keys.get(name) ?? new Shape(), shown.get(name), depth + 1)]),
  );
  const isNeeded = (name: string): boolean => (shown.size > 0 ? shown.has(name) : shape.required.has(name));
  const required = names.filter((name) => isNeeded(name) && !shape.members.includes(name));
  // Left open, small models go on inventing keys. Only an example tells that no other key is wanted.
  const isIterated = shape.item !== undefined && shape.members.length === 0;
  const isClosed = shown.size > 0 && !isIterated && (depth === 0 || shape.keys.size > 0);
  return fromPlain({ type, properties, required, additionalProperties: !isClosed }) as Dict;
}
