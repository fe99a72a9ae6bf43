// Finds where code reads one field of an output, by following what each part of it holds.
import { childrenOf, constantKey, templateFields, type Expression } from '../python/analysis.ts';
import { PyError, type Span } from '../python/error.ts';
import { APPENDED_KEY } from '../runtime/snapshot.ts';
import { tryParse } from './pattern.ts';

/** The output's file when it keeps every entry, a list of its entries, or one of them. */
export type Holding = 'history' | 'entries' | 'entry' | undefined;
export type Holdings = (name: string) => Holding;

function itemOf(holding: Holding, key: string | number | undefined): Holding {
  if (holding === 'history') return key === APPENDED_KEY ? 'entries' : undefined;
  return holding === 'entries' ? 'entry' : undefined;
}

/** What the expression holds. The spans of the quoted keys that read `field` are added to `found`. */
function follow(node: Expression, names: Holdings, field: string, found: Span[]): Holding {
  const into = (child: Expression, scope = names): Holding => follow(child, scope, field, found);
  const lookUp = (holding: Holding, key: Expression): Holding => {
    if (holding === 'entry' && constantKey(key) === field) found.push(key.span);
    return key.kind === 'slice' ? holding : itemOf(holding, constantKey(key));
  };
  if (node.kind === 'name') return names(node.name);
  if (node.kind === 'lambda') {
    into(node.body, (name) => (node.parameters.some((each) => each.name === name) ? undefined : names(name)));
    return undefined;
  }
  if (node.kind === 'comprehension') {
    let scope = names;
    for (const { target, iterable, conditions } of node.clauses) {
      const [outer, item] = [scope, itemOf(into(iterable, scope), undefined)];
      const unpacked = childrenOf(target).flatMap((part) => (part.kind === 'name' ? part.name : []));
      scope = (name) => {
        if (target.kind === 'name' && target.name === name) return item;
        return unpacked.includes(name) ? undefined : outer(name);
      };
      for (const condition of conditions) into(condition, scope);
    }
    if (node.key) into(node.key, scope);
    return into(node.element, scope) === 'entry' && !node.key ? 'entries' : undefined;
  }
  if (
    node.kind === 'call' &&
    node.callee.kind === 'attribute' &&
    node.callee.name === 'get' &&
    node.args[0]
  ) {
    for (const argument of node.args) into(argument);
    return lookUp(into(node.callee.object), node.args[0]);
  }
  const parts = childrenOf(node).map((child) => into(child));
  if (node.kind === 'subscript') return lookUp(parts[0], node.index);
  if (node.kind === 'compare' && node.operands[0] && node.operators[0]?.endsWith('in'))
    lookUp(parts[1], node.operands[0]);
  if (node.kind === 'conditional')
    return follow(node.ifTrue, names, field, []) ?? follow(node.ifFalse, names, field, []);
  return node.kind === 'logical' ? parts.find(Boolean) : undefined;
}

export function usesInExpression(
  text: string,
  names: Holdings,
  field: string,
): { holds: Holding; keys: Span[] } {
  const keys: Span[] = [];
  const root = tryParse(text);
  return { holds: root && follow(root, names, field, keys), keys };
}

/** The spans of the keys, as in `{scene[story]}`, that read the field. */
export function usesInTemplate(text: string, names: Holdings, field: string): Span[] {
  try {
    return templateFields(text).flatMap(({ name, path, span: [open] }): Span[] => {
      let [holding, at] = [names(name), open];
      for (const key of path) {
        at = text.indexOf('[', at) + 1;
        if (holding === 'entry' && key === field) return [[at, at + field.length]];
        holding = itemOf(holding, key);
      }
      return [];
    });
  } catch (error) {
    if (error instanceof PyError) return [];
    throw error;
  }
}
