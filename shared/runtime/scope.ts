import type { Flow, FlowNode, OutputId } from '../flow/types.ts';
import { phrase, UserError } from '../phrase.ts';
import { evaluate, randomFunctions, type PyObject, type Scope } from '../python/index.ts';
import { isDict, type Value } from '../python/value.ts';
import { randomFor, type Random } from '../random.ts';
import { programOf, type Linked, type Program } from './program.ts';
import { entriesOf, type Snapshot } from './snapshot.ts';
import { locate, stepError } from './step-error.ts';

/** Looks in `first`, then in `second`. `None` is a value like any other, so `??` would not do. */
export function either(first: Scope, second: Scope): Scope {
  return (name) => {
    const value = first(name);
    return value === undefined ? second(name) : value;
  };
}

/** `value` under `ownName`, and its keys as names too. */
export function keysScope(ownName: string, value: Value): Scope {
  return either(
    (name) => (isDict(value) ? value.get(name) : undefined),
    (name) => (name === ownName ? value : undefined),
  );
}

/** `randint`, `choice` and `shuffle`, drawing from one generator that belongs to this step and purpose. */
export function randomScope(snapshot: Snapshot, purpose: string): Scope {
  let random: Random | undefined;
  return randomFunctions(() => (random ??= randomFor(snapshot.seed, snapshot.step, purpose)));
}

export function readOutput(program: Program, snapshot: Snapshot, id: OutputId): Value | undefined {
  const written = snapshot.outputs.get(id);
  return written === undefined ? program.outputs.get(id)?.unwritten : written;
}

function unwrittenError(program: Program, name: string, id: OutputId): UserError {
  return new UserError(
    program.outputs.has(id)
      ? phrase(
          `The input "${name}" is the output of ${id}, which has not been written yet. Run a ${id} node first.`,
          `输入 "${name}" 是 ${id} 的输出，但它尚未写入。请先运行 ${id} 节点。`,
          `入力 "${name}" は ${id} の出力ですが、まだ書き込まれていません。先に ${id} ノードを実行してください。`,
        )
      : phrase(
          `The input "${name}" is the output of ${id}, which no node writes. Point it at another output.`,
          `输入 "${name}" 是 ${id} 的输出，但没有节点写入它。请改为其他输出。`,
          `入力 "${name}" は ${id} の出力ですが、書き込むノードがありません。別の出力を指定してください。`,
        ),
  );
}

/** A node's inputs, and the random functions if its type has them. */
export function inputScope(program: Program, snapshot: Snapshot, linked: Linked): Scope {
  const inputs: Scope = (name) => {
    const input = linked.inputs.get(name);
    if (!input) return undefined;
    if (input.kind === 'file') {
      const standIn = snapshot.inputs.get(input.path);
      return standIn === undefined ? input.value : standIn;
    }
    if (input.kind !== 'output') throw stepError(linked.node, `input.${name}`, input.message);
    const output = readOutput(program, snapshot, input.id);
    if (output === undefined) throw unwrittenError(program, name, input.id);
    return output;
  };
  return linked.kind.drawsRandomly ? either(inputs, randomScope(snapshot, 'data')) : inputs;
}

/** Evaluates an attribute that should hold an expression; `take` may refuse the result. */
export function evaluateField<Result>(
  node: FlowNode,
  field: string,
  source: Value | undefined,
  scope: Scope,
  take: (result: PyObject) => Result,
  file = node.file,
): Result {
  if (typeof source !== 'string') {
    const message = phrase(
      'It must be a Python expression, written as text in quotes.',
      '必须是用引号括起来的 Python 表达式。',
      '引用符で囲んだ Python の式でなければなりません。',
    );
    throw stepError(node, field, message);
  }
  try {
    return take(evaluate(source, scope));
  } catch (error) {
    throw locate(error, node, field, source, file);
  }
}

export function asItIs(result: PyObject): PyObject {
  return result;
}

/** Evaluates every binding over the inputs, in order, as ImaGetCha does before it runs the node. */
export function bind(linked: Linked, inputs: Scope): Map<string, PyObject> {
  const bound = new Map<string, PyObject>();
  const { node, bindingsField } = linked;
  const bindings = bindingsField === undefined ? null : (node.attributes.get(bindingsField) ?? null);
  if (bindings === null) return bound;
  if (!isDict(bindings)) {
    const message = phrase(
      'It must be an object of names and expressions.',
      '必须是由名称和表达式组成的对象。',
      '名前と式からなるオブジェクトでなければなりません。',
    );
    throw stepError(node, bindingsField, message);
  }
  for (const [name, source] of bindings) {
    bound.set(name, evaluateField(node, `${bindingsField}.${name}`, source, inputs, asItIs));
  }
  return bound;
}

/** What a node's expressions see: its bindings, then its inputs. Nothing is evaluated until a name is asked for. */
export function nodeScope(flow: Flow, snapshot: Snapshot, node: FlowNode): Scope {
  const program = programOf(flow);
  const linked = program.link(node);
  const inputs = inputScope(program, snapshot, linked);
  const bindings = linked.bindingsField === undefined ? undefined : node.attributes.get(linked.bindingsField);
  let bound: Map<string, PyObject> | undefined;
  return (name) =>
    isDict(bindings) && bindings.has(name) ? (bound ??= bind(linked, inputs)).get(name) : inputs(name);
}

/** Each class's name with its latest entry, for the classes that have one. */
function latestEntries(flow: Flow, snapshot: Snapshot): [string, Value][] {
  const program = programOf(flow);
  const latest: [string, Value][] = [];
  for (const { id, className, appended } of program.outputs.values()) {
    const output = readOutput(program, snapshot, id);
    const entries = appended ? entriesOf(output) : undefined;
    const entry = entries ? entries.at(-1) : output;
    if (entry !== undefined) latest.push([className, entry]);
  }
  return latest;
}

/** What status lines, watches and rules see: each class's latest entry by the class's name, then those entries' keys. */
export function gameScope(flow: Flow, snapshot: Snapshot): Scope {
  let latest: [string, Value][] | undefined;
  return (name) => {
    latest ??= latestEntries(flow, snapshot);
    for (const [className, entry] of latest) if (className === name) return entry;
    for (const [, entry] of latest) if (isDict(entry) && entry.has(name)) return entry.get(name);
    return undefined;
  };
}

/** The names that `gameScope` knows. */
export function gameNames(flow: Flow, snapshot: Snapshot): string[] {
  const latest = latestEntries(flow, snapshot);
  const keys = latest.flatMap(([, entry]) => (isDict(entry) ? [...entry.keys()] : []));
  return [...new Set([...latest.map(([className]) => className), ...keys])];
}

/** What a question or a breakpoint's condition sees: the node's own names, then the game's. */
export function wideScope(flow: Flow, snapshot: Snapshot, node: FlowNode): Scope {
  return either(nodeScope(flow, snapshot, node), gameScope(flow, snapshot));
}
