import { exitsOf, inputsOf, nameOf, outputIdOf, outputModeOf } from '../flow/node.ts';
import { resolveInput } from '../flow/resolve.ts';
import type { Flow, FlowNode, NodeName, OutputId } from '../flow/types.ts';
import { NODE_KINDS } from '../nodes/index.ts';
import type { NodeKind } from '../nodes/kind.ts';
import type { Value } from '../python/value.ts';
import { appendedOutput } from './snapshot.ts';

/** A node with its paths and links looked up once, so that a step does no searching. */
export interface Linked {
  readonly node: FlowNode;
  readonly name: NodeName;
  readonly kind: NodeKind;
  readonly outputId: OutputId;
  readonly mode: ReturnType<typeof outputModeOf>;
  readonly inputs: ReadonlyMap<string, ReturnType<typeof resolveInput>>;
  readonly exits: ReadonlyMap<string, NodeName | null | undefined>;
  /** The attribute that holds its bindings, such as `prompt_input`. */
  readonly bindingsField: string | undefined;
}

/** What the nodes of one class write. */
export interface Output {
  readonly id: OutputId;
  readonly className: string;
  readonly appended: boolean;
  /** What it reads as before the first write, if anything. */
  readonly unwritten: Value | undefined;
}

/** A flow, indexed for running. */
export class Program {
  readonly outputs = new Map<OutputId, Output>();
  readonly duplicates = new Set<NodeName>();
  private readonly nodes = new Map<NodeName, FlowNode>();
  private readonly linked = new Map<FlowNode, Linked>();

  constructor(private readonly flow: Flow) {
    for (const node of flow.nodes) {
      const name = nameOf(node);
      if (this.nodes.has(name)) this.duplicates.add(name);
      else this.nodes.set(name, node);
      if (NODE_KINDS[node.type].writes !== 'nothing') this.addWriter(node);
    }
  }

  find(name: NodeName): FlowNode | undefined {
    return this.nodes.get(name);
  }

  link(node: FlowNode): Linked {
    let linked = this.linked.get(node);
    if (linked) return linked;
    const kind = NODE_KINDS[node.type];
    linked = {
      node,
      kind,
      name: nameOf(node),
      outputId: outputIdOf(node),
      mode: outputModeOf(node),
      inputs: new Map(Array.from(inputsOf(node), ([name, path]) => [name, resolveInput(this.flow, path)])),
      exits: new Map(exitsOf(node).map(({ field, target }) => [field, target])),
      bindingsField: kind.fields.find((field) => field.kind === 'bindings')?.name,
    };
    this.linked.set(node, linked);
    return linked;
  }

  private addWriter(node: FlowNode): void {
    const id = outputIdOf(node);
    const known = this.outputs.get(id);
    const appended = known?.appended === true || outputModeOf(node) === 'append';
    const takesInitial = NODE_KINDS[node.type].fields.some((field) => field.name === 'initial');
    let unwritten = known?.unwritten === NO_ENTRIES ? undefined : known?.unwritten;
    if (unwritten === undefined && takesInitial) unwritten = node.attributes.get('initial');
    if (unwritten === undefined && appended) unwritten = NO_ENTRIES;
    this.outputs.set(id, { id, className: id.slice(node.type.length + 1), appended, unwritten });
  }
}

const NO_ENTRIES = appendedOutput();
const programs = new WeakMap<Flow, Program>();

export function programOf(flow: Flow): Program {
  let program = programs.get(flow);
  if (!program) programs.set(flow, (program = new Program(flow)));
  return program;
}
