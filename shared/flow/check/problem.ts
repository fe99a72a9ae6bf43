import type { Phrase } from '../../phrase.ts';
import { nameOf } from '../node.ts';
import type { FlowNode, Problem } from '../types.ts';

export type Where = Pick<Problem, 'field' | 'span' | 'file' | 'line'>;

export function errorAt(node: FlowNode, where: Where, message: Phrase): Problem {
  return {
    severity: 'error',
    message,
    node: nameOf(node),
    nodeKey: node.key,
    ...where,
    file: where.file ?? node.file,
  };
}

export function warningAt(node: FlowNode, where: Where, message: Phrase): Problem {
  return { ...errorAt(node, where, message), severity: 'warning' };
}

const MOST_LISTED = 8;

/** A few of the items, for a message. */
export function listed(items: Iterable<string>, most = MOST_LISTED): string {
  const all = [...items];
  return all.slice(0, most).join(', ') + (all.length > most ? ` (+${all.length - most})` : '');
}

/** Keeps an owner's last result for as long as the things that it was worked out from are the very same. */
export function cacheBy<Owner extends object, Result>(): (
  owner: Owner,
  inputs: readonly unknown[],
  compute: () => Result,
) => Result {
  const cache = new WeakMap<Owner, { inputs: readonly unknown[]; result: Result }>();
  return (owner, inputs, compute) => {
    const last = cache.get(owner);
    if (
      last?.inputs.length === inputs.length &&
      last.inputs.every((input, index) => input === inputs[index])
    ) {
      return last.result;
    }
    const result = compute();
    cache.set(owner, { inputs, result });
    return result;
  };
}
