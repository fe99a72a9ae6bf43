import { inputsOf } from '../../flow/node.ts';
import type { Flow, FlowNode } from '../../flow/types.ts';

export interface RoomInput {
  readonly node: FlowNode;
  readonly name: string;
  readonly path: string;
}

/** The inputs through which the game's nodes start an escape room. */
export function roomInputs(flow: Flow): RoomInput[] {
  return flow.nodes.flatMap((node) => {
    const { attributes } = node;
    if (node.type !== 'Game' || attributes.get('game') !== 'escape' || attributes.get('action') !== 'start')
      return [];
    const expression = attributes.get('action_input');
    const name = typeof expression === 'string' ? expression.trim() : '';
    const path = inputsOf(node).get(name);
    return path === undefined ? [] : [{ node, name, path }];
  });
}
