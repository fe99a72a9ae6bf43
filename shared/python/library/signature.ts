import { spend } from '../budget.ts';
import { raise } from '../error.ts';
import { type Keywords, PyFunction, type PyObject, Tuple, typeName } from '../objects/types.ts';
import type { Parameter } from '../syntax/ast.ts';

export interface Slot extends Pick<Parameter, 'name' | 'kind'> {
  readonly optional: boolean;
}

export type Method<Self> = (self: Self, args: readonly PyObject[], keywords?: Keywords) => PyObject;
export type Methods<Self> = ReadonlyMap<string, Method<Self>>;

/** A body gets its arguments in the signature's order: one left out is undefined, `*rest` a tuple, `**rest` a dict. */
type Body<Self> = (self: Self, ...args: PyObject[]) => PyObject;

/** Matches a call's arguments to parameters, as Python does. */
export function bindArguments(
  name: string,
  slots: readonly Slot[],
  args: readonly PyObject[],
  keywords?: Keywords,
): (PyObject | undefined)[] {
  spend(4 + slots.length + args.length);
  const unused = keywords && new Map(keywords);
  let taken = 0;
  const values = slots.map((slot) => {
    if (slot.kind === 'rest') return new Tuple(args.slice(taken, (taken = args.length)));
    if (slot.kind === 'keywordRest') return unused ?? new Map();
    const named = slot.kind === 'positional' ? undefined : unused?.get(slot.name);
    if (slot.kind !== 'keyword' && taken < args.length) {
      if (named !== undefined)
        raise('TypeError', `${name}() got multiple values for argument '${slot.name}'`);
      return args[taken++];
    }
    if (named !== undefined) unused?.delete(slot.name);
    else if (!slot.optional) raise('TypeError', `${name}() missing required argument '${slot.name}'`);
    return named;
  });
  if (taken < args.length)
    raise('TypeError', `${name}() takes at most ${taken} positional arguments (${args.length} given)`);
  if (unused?.size && slots.at(-1)?.kind !== 'keywordRest') {
    raise('TypeError', `${name}() got an unexpected keyword argument '${unused.keys().next().value}'`);
  }
  return values;
}

/** Signatures are Python's, as in `sorted(iterable, *, key?)`, but a parameter takes a keyword only after `/` or `*`. */
function readSignature(signature: string): [name: string, slots: Slot[]] {
  const [name = '', ...words] = signature.split(/[(), ]+/).filter(Boolean);
  let kind: Slot['kind'] = 'positional';
  const slots = words.flatMap((word): Slot[] => {
    if (word.startsWith('**')) return [{ name: word, kind: 'keywordRest', optional: true }];
    if (!/^[/*]/.test(word)) return [{ name: word.replace('?', ''), kind, optional: word.endsWith('?') }];
    kind = word === '/' ? 'either' : 'keyword';
    return word.length > 1 ? [{ name: word, kind: 'rest', optional: true }] : [];
  });
  return [name, slots];
}

export function methods<Self>(bodies: Record<string, Body<Self>>): Methods<Self> {
  return new Map(
    Object.entries(bodies).map(([signature, body]) => {
      const [name, slots] = readSignature(signature);
      return [
        name,
        (self, args, keywords) => body(self, ...(bindArguments(name, slots, args, keywords) as PyObject[])),
      ];
    }),
  );
}

export function functions(
  bodies: Record<string, (...args: PyObject[]) => PyObject>,
  type?: 'type',
): [string, PyFunction][] {
  return Object.entries(bodies).map(([signature, body]) => {
    const [name, slots] = readSignature(signature);
    const run: PyFunction['call'] = (args, keywords) =>
      body(...(bindArguments(name, slots, args, keywords) as PyObject[]));
    return [name, new PyFunction(name, run, type)];
  });
}

export function restOf(rest: PyObject): readonly PyObject[] {
  return (rest as Tuple).items;
}

export function call(callee: PyObject, args: readonly PyObject[], keywords?: Keywords): PyObject {
  if (!(callee instanceof PyFunction))
    return raise('TypeError', `'${typeName(callee)}' object is not callable`);
  return callee.call(args, keywords);
}

export function toText(object: PyObject): string {
  return typeof object === 'string' ? object : raise('TypeError', `must be str, not ${typeName(object)}`);
}
