import type { Shape } from './shape.ts';

const LABELS = ['A', 'B', 'C'];

/** Resolves what could only be decided once the whole flow was read: subscripts whose key is itself invented. */
export function settle(shapes: readonly Shape[], depth = 0): void {
  for (const shape of shapes) {
    if (shape.entry) settleEntries(shape, shape.entry);
    const parts = [...shape.keys.values(), ...[shape.item, shape.entry].filter((part) => part !== undefined)];
    if (depth < 50) settle(parts, depth + 1);
  }
}

function settleEntries(container: Shape, entry: Shape): void {
  const keys = [...container.indexedBy];
  const isNumbered = keys.length === 0 || keys.some((key) => key.has('number') || key.has('numeral'));
  if (!container.has('dict') && (container.has('list') || isNumbered)) {
    container.mark('list').items().absorb(entry);
    container.minLength = Math.max(container.minLength, LABELS.length);
    for (const key of keys) key.allowOnly([...LABELS.keys()]);
    return;
  }
  container.mark('dict');
  for (const key of keys.filter((each) => each !== container.item)) {
    const names = (key.allowed ?? key.matches).filter((name) => typeof name === 'string');
    key.allowOnly(names.length > 0 ? names : container.keys.size > 0 ? [...container.keys.keys()] : LABELS);
    for (const name of key.allowed ?? []) if (typeof name === 'string') container.key(name);
  }
  for (const value of container.keys.values()) value.absorb(entry);
}
