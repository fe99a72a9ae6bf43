import { groupBy, memoize } from '../flow/memo.ts';
import { exitsOf, inputsOf, nameOf, outputIdOf, outputModeOf } from '../flow/node.ts';
import { outputIdsOf, writersOf } from '../flow/resolve.ts';
import type { Flow, FlowNode, OutputId } from '../flow/types.ts';
import { evaluate, toValue } from '../python/index.ts';
import { isDict, type Value } from '../python/value.ts';
import { randomScope, either } from '../runtime/scope.ts';
import { sampleOutput } from '../runtime/shapes/index.ts';
import { entriesOf, firstSnapshot, type Snapshot } from '../runtime/snapshot.ts';
import { sourceLabel, type Source } from './model.ts';
import { sourceAt } from './wire.ts';
import type { Namer } from './write.ts';

/** A run's outputs, with a sample for each one that it has not written. Samples are made when asked for. */
class PreviewOutputs extends Map<OutputId, Value> {
  constructor(
    private readonly flow: Flow,
    written: Snapshot['outputs'],
  ) {
    super([...written].filter(([, value]) => entriesOf(value)?.length !== 0));
  }

  override has(id: OutputId): boolean {
    return super.has(id) || writersOf(this.flow, id).length > 0;
  }

  override get(id: OutputId): Value | undefined {
    if (!super.has(id) && this.has(id)) this.set(id, sampleOutput(this.flow, id));
    return super.get(id);
  }
}

const BEFORE_ANY_RUN = firstSnapshot(0, '');

/** The state that previews are drawn from: the run's where there is one, samples elsewhere. */
export function previewSnapshot(flow: Flow, run = BEFORE_ANY_RUN): Snapshot {
  return { ...run, outputs: new PreviewOutputs(flow, run.outputs) };
}

export function sourceValue(flow: Flow, snapshot: Snapshot, source: Source): Value | undefined {
  if (source.kind === 'output') return snapshot.outputs.get(source.id);
  return snapshot.inputs.has(source.path) ? snapshot.inputs.get(source.path) : flow.files.get(source.path);
}

/** The value of what a builder would write, before any node has the inputs for it. Throws as Python would. */
export function previewValue(flow: Flow, snapshot: Snapshot, write: (nameOf: Namer) => string): Value {
  const values = new Map<string, Value | undefined>();
  const text = write((source) => {
    const name = `source${values.size}`;
    values.set(name, sourceValue(flow, snapshot, source));
    return name;
  });
  return toValue(
    evaluate(
      text,
      either((name) => values.get(name), randomScope(snapshot, 'preview')),
    ),
  );
}

const linksByTarget = memoize((nodes: Flow['nodes']) =>
  groupBy(
    nodes.flatMap((node) => exitsOf(node).map(({ target }) => ({ node, target }))),
    (link) => link.target,
  ),
);

function holdsOnlyTemplates(value: Value): boolean {
  return isDict(value) && value.size > 0 && [...value.keys()].every((key) => key.endsWith('_template'));
}

/** All that a node could read, likeliest first: what ran just before it, the game's files, then the rest. */
export function sourcesFor(flow: Flow, node: FlowNode): Source[] {
  const upstream = new Set([node]);
  for (const each of upstream) {
    for (const link of linksByTarget(flow.nodes).get(nameOf(each)) ?? []) upstream.add(link.node);
  }
  const near = [...upstream].slice(1).filter((each) => outputModeOf(each) !== 'nothing');
  const output = (id: OutputId): Source => ({ kind: 'output', id });
  const sources: Source[] = [
    ...near.slice(0, 3).map(outputIdOf).map(output),
    ...[...inputsOf(node).values()].flatMap((path) => sourceAt(flow, path) ?? []),
    ...[...flow.files.keys()].map((path): Source => ({ kind: 'file', path })),
    ...[...near.map(outputIdOf), ...outputIdsOf(flow)].map(output),
  ];
  const useful = sources.filter(
    (each) => each.kind === 'output' || !holdsOnlyTemplates(flow.files.get(each.path) ?? null),
  );
  return [...new Map(useful.map((source) => [sourceLabel(source), source])).values()];
}
