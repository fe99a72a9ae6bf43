import { findNode, startOf } from '../../../shared/flow/resolve.ts';
import type { Flow, NodeKey } from '../../../shared/flow/types.ts';
import { targetsOf } from '../board/cards.ts';
import type { LayoutRequest } from './arrange.ts';

/** The part of a flow that `keys` name, with each node known by its index among them. */
export function layoutRequest(
  flow: Flow,
  keys: readonly NodeKey[],
  groups: readonly (readonly NodeKey[])[] = [],
): LayoutRequest {
  const indices = new Map(keys.map((key, index) => [key, index]));
  const indexOf = (key: NodeKey | undefined): number | [] => indices.get(key ?? '') ?? [];
  const next = keys.map((): number[] => []);
  for (const node of flow.nodes) {
    const index = indices.get(node.key);
    if (index !== undefined) next[index] = targetsOf(flow, node).flatMap((target) => indexOf(target?.key));
  }
  const start = findNode(flow, startOf(flow).name ?? '');
  return {
    next,
    start: indices.get(start?.key ?? '') ?? 0,
    groups: groups.map((group) => group.flatMap(indexOf)),
  };
}
