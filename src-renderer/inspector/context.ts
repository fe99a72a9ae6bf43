import { createContext, useContext } from 'react';
import type { Flow, FlowNode, Problem } from '../../shared/flow/types.ts';
import type { Snapshot } from '../../shared/runtime/snapshot.ts';
import { edit } from '../app/draft.ts';
import { toastError } from '../ui/index.ts';

/** What the inspector's forms are drawn from. */
export interface Inspected {
  readonly flow: Flow;
  /** Absent in the game's own panel. */
  readonly node?: FlowNode;
  /** The run at its cursor, if there is one that the person may see. */
  readonly run?: Snapshot;
  /** The run's values, and samples for the rest. */
  readonly snapshot: Snapshot;
  /** The node's problems, or the game's own. */
  readonly problems: readonly Problem[];
}

export const InspectedContext = createContext<Inspected | undefined>(undefined);

export function useInspected(): Inspected {
  return useContext(InspectedContext) as Inspected;
}

/** For the parts of a node's form. */
export function useNode(): Inspected & { readonly node: FlowNode } {
  return useInspected() as Inspected & { readonly node: FlowNode };
}

/** An edit that may be refused, such as a rename to a name in use. The reason is shown. */
export function tryEdit(change: (flow: Flow) => Flow, gesture?: string): boolean {
  try {
    edit(change, gesture);
    return true;
  } catch (error) {
    toastError(error);
    return false;
  }
}

/** Whether `field` is `outer` or lies below it, as `input.hero` does below `input`. */
export function isWithin(field: string | undefined, outer: string): boolean {
  return field === outer || (field?.startsWith(`${outer}.`) ?? false);
}
