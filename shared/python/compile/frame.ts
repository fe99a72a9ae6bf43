import type { PyObject, Scope } from '../objects/types.ts';

/** The variables of a comprehension or a lambda's call, or of the whole expression if it uses `:=`. */
export interface Frame {
  readonly scope: Scope;
  readonly parent?: Frame;
  readonly slots: (PyObject | undefined)[];
}

export type Code = (frame: Frame) => PyObject;

/** What the compiler knows of a frame: the name of each slot. */
export interface Layout {
  readonly names: readonly string[];
  readonly parent?: Layout;
}

/** How many frames up a variable is, and in which slot. */
export function locate(layout: Layout | undefined, name: string): [hops: number, slot: number] | undefined {
  for (let hops = 0, level = layout; level; hops++, level = level.parent) {
    const slot = level.names.indexOf(name);
    if (slot >= 0) return [hops, slot];
  }
  return undefined;
}

export function frameAbove(frame: Frame, hops: number): Frame {
  let found = frame;
  for (let left = hops; left > 0; left--) found = found.parent as Frame;
  return found;
}

export function innerFrame(parent: Frame, slots: Frame['slots'] = []): Frame {
  return { scope: parent.scope, parent, slots };
}
