import { bindingsOf } from '../../../shared/flow/code.ts';
import { inputsOf } from '../../../shared/flow/node.ts';
import type { Flow, FlowNode } from '../../../shared/flow/types.ts';
import { NODE_KINDS } from '../../../shared/nodes/index.ts';
import type { Phrase } from '../../../shared/phrase.ts';
import { formatTemplate, RANDOM_NAMES, type Scope } from '../../../shared/python/index.ts';
import { programOf } from '../../../shared/runtime/program.ts';
import { rehearsalScope } from '../../../shared/runtime/rehearsal.ts';
import { gameNames, gameScope, inputScope, nodeScope } from '../../../shared/runtime/scope.ts';
import type { Snapshot } from '../../../shared/runtime/snapshot.ts';
import { classesOf } from '../../../shared/wiring/class-names.ts';
import { sourceAt, type Slot } from '../../../shared/wiring/wire.ts';
import type { Inspected } from '../context.ts';
import { messages } from './messages.ts';
import { attempt } from './Preview.tsx';

/** What a field's code can refer to. Listing the names may sample many outputs, so it waits until asked. */
export interface Vocabulary {
  names(): readonly string[];
  readonly scope: Scope;
}

export function nodeNames(node: FlowNode): string[] {
  return [...new Set([...bindingsOf(node).keys(), ...inputsOf(node).keys()])];
}

/** In a large game, some classes have no sample in the snapshot. */
export function namesInGame(flow: Flow, snapshot: Snapshot): string[] {
  return [...new Set([...classesOf(flow).keys(), ...gameNames(flow, snapshot)])];
}

export function vocabularyAt(flow: Flow, snapshot: Snapshot, node: FlowNode, slot: Slot): Vocabulary {
  const random = NODE_KINDS[node.type].drawsRandomly ? RANDOM_NAMES : [];
  if (slot.in === 'attributes') {
    return { names: () => [...nodeNames(node), ...random], scope: nodeScope(flow, snapshot, node) };
  }
  if (slot.in === 'bindings') {
    const program = programOf(flow);
    return {
      names: () => [...inputsOf(node).keys(), ...random],
      scope: inputScope(program, snapshot, program.link(node)),
    };
  }
  const own = ['samples', ...(flow.nodes.some((each) => each.type === 'Game') ? ['bot_move'] : [])];
  return {
    names: () => [...new Set([...nodeNames(node), ...own, ...RANDOM_NAMES, ...namesInGame(flow, snapshot)])],
    scope: rehearsalScope(flow, snapshot, node),
  };
}

/** Says whether a preview rests on the run alone, or on samples too. */
export function captionOf({ flow, node, run }: Inspected): Phrase {
  if (!node) {
    const filled = run && !attempt(() => formatTemplate(flow.meta.status ?? '', gameScope(flow, run))).fault;
    return filled ? messages.fromRun : messages.sample;
  }
  const sampled = [...inputsOf(node).values()].some((path) => {
    const source = sourceAt(flow, path);
    return source?.kind === 'output' && !run?.outputs.has(source.id);
  });
  return run && !sampled ? messages.fromRun : messages.sample;
}
