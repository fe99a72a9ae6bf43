import { META_CODE } from '../flow/code.ts';
import { groupBy, memoize } from '../flow/memo.ts';
import {
  exitsOf,
  inputsOf,
  nameOf,
  outputIdOf,
  outputModeOf,
  pathsReadBy,
  splitOutputId,
} from '../flow/node.ts';
import { metaOf, outputIdsOf } from '../flow/resolve.ts';
import type { Flow, FlowNode, OutputId } from '../flow/types.ts';
import { evaluate, toValue } from '../python/index.ts';
import { isDict, type Value } from '../python/value.ts';
import { programOf } from '../runtime/program.ts';
import { randomScope, either } from '../runtime/scope.ts';
import { sampleGames, sampleOutput } from '../runtime/shapes/index.ts';
import { entriesOf, firstSnapshot, type Snapshot } from '../runtime/snapshot.ts';
import { sourceLabel, type Source } from './model.ts';
import { isAppended, sourceAt } from './wire.ts';
import type { Namer } from './write.ts';

/** A run's outputs, with a sample for each wanted one that it has not written. Samples are made when asked for. */
class PreviewOutputs extends Map<OutputId, Value> {
  constructor(
    private readonly flow: Flow,
    written: Snapshot['outputs'],
    private readonly wanted: ReadonlySet<OutputId>,
  ) {
    super([...written].filter(([, value]) => entriesOf(value)?.length !== 0));
  }

  override has(id: OutputId): boolean {
    return super.has(id) || this.wanted.has(id);
  }

  override get(id: OutputId): Value | undefined {
    if (!super.has(id) && this.wanted.has(id)) this.set(id, sampleOutput(this.flow, id));
    return super.get(id);
  }
}

const ALWAYS_SAMPLED = 40;

/**
 * A name in a status line may be a key of any output, and sampling thousands at each keystroke would slow
 * typing. So past the first few, only those that the node reads, writes or names are sampled.
 */
function outputsToSample(flow: Flow, node: FlowNode | undefined): Set<OutputId> {
  const meta = node && metaOf(flow, node);
  const code = meta ? META_CODE.map(({ field }) => meta[field]) : [flow.meta.status];
  const words = new Set(code.join(' ').match(/\p{ID_Continue}+/gu));
  const read = node ? pathsReadBy(node).flatMap((path) => sourceAt(flow, path) ?? []) : [];
  const own = new Set([node && outputIdOf(node), ...read.map(sourceLabel)]);
  return new Set(
    outputIdsOf(flow).filter(
      (id, index) => index < ALWAYS_SAMPLED || own.has(id) || words.has(splitOutputId(id).className),
    ),
  );
}

const BEFORE_ANY_RUN = firstSnapshot(0, '');

/** In a run, an output that is still at its starting value needs no sample. */
function writtenIn(flow: Flow, run: Snapshot): Snapshot['outputs'] {
  if (run === BEFORE_ANY_RUN) return run.outputs;
  const starts = [...programOf(flow).outputs].flatMap(([id, { unwritten }]) =>
    unwritten === undefined ? [] : [[id, unwritten] as const],
  );
  return new Map([...starts, ...run.outputs]);
}

/** The state that a node's previews, or the game's, are drawn from: the run's where there is one, samples elsewhere. */
export function previewSnapshot(flow: Flow, run = BEFORE_ANY_RUN, node?: FlowNode): Snapshot {
  const game = run.games.size === 0 && flow.nodes.find(({ type }) => type === 'Game');
  return {
    ...run,
    outputs: new PreviewOutputs(flow, writtenIn(flow, run), outputsToSample(flow, node)),
    games: game ? sampleGames(flow, outputIdOf(game)) : run.games,
  };
}

/** As `previewSnapshot`, but a node that gives a starting value counts from there: 3 - 1 shows as 2. */
export function snapshotBefore(flow: Flow, run = BEFORE_ANY_RUN, node: FlowNode): Snapshot {
  const snapshot = previewSnapshot(flow, run, node);
  if (!node.attributes.has('initial')) return snapshot;
  const wanted = outputsToSample(flow, node);
  wanted.delete(outputIdOf(node));
  return { ...snapshot, outputs: new PreviewOutputs(flow, writtenIn(flow, run), wanted) };
}

export function sourceValue(flow: Flow, { inputs, outputs }: Snapshot, source: Source): Value | undefined {
  if (source.kind === 'file') return (inputs.has(source.path) ? inputs : flow.files).get(source.path);
  return outputs.has(source.id) ? outputs.get(source.id) : sampleOutput(flow, source.id);
}

/** Of a history, its latest entry; of anything else, all of it. */
export function latestValue(flow: Flow, snapshot: Snapshot, source: Source): Value {
  const value = sourceValue(flow, snapshot, source);
  return (isAppended(flow, source) ? entriesOf(value)?.at(-1) : value) ?? null;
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
