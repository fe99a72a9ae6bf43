import { groupBy, memoize } from '../../flow/memo.ts';
import { inputsOf, nameOf, outputIdOf, outputModeOf, pathsReadBy } from '../../flow/node.ts';
import { fold, parseOutputPath } from '../../flow/paths.ts';
import { metaOf, resolveInput, startOf, writersOf } from '../../flow/resolve.ts';
import type { Flow, FlowNode, OutputId } from '../../flow/types.ts';
import { UserError } from '../../phrase.ts';
import { List, type Value } from '../../python/value.ts';
import { Random } from '../../random.ts';
import { standInStep } from '../look-ahead.ts';
import { programOf } from '../program.ts';
import { rehearse } from '../rehearsal.ts';
import { appendedOutput, applyStep, firstSnapshot, type Snapshot } from '../snapshot.ts';
import { begin } from '../step.ts';
import { inventReply } from './index.ts';

/** How many outputs back, and how many of an output's writers, are followed. */
const DEEPEST = 8;
const MOST_WRITERS = 4;
const OPENING_STEPS = 80;
/** Reading a larger flow whole after each keystroke would be felt. */
const MOST_NODES = 200;

/** A snapshot in which the output has been written, if that could be done. */
type Sample = Pick<Snapshot, 'outputs' | 'games'>;

/** Begins with each output as the opening of a rehearsal first writes it, for those fit together best. */
const samples = memoize((flow: Flow) => {
  const found = new Map<OutputId, Sample>();
  let snapshot = firstSnapshot(1, startOf(flow).name ?? '');
  unlessFaulty(() => {
    while (snapshot.at !== null && snapshot.step < OPENING_STEPS && flow.nodes.length <= MOST_NODES) {
      snapshot = applyStep(snapshot, standInStep(begin(flow, snapshot)));
      for (const [id, value] of snapshot.outputs) {
        if (!found.has(id)) found.set(id, { outputs: new Map([[id, value]]), games: snapshot.games });
      }
    }
  });
  return found;
});

/** What an output's file might hold during a run, for previews and pickers before there is a run. */
export function sampleOutput(flow: Flow, id: OutputId): Value {
  const { outputs } = sampleOf(flow, id, 0);
  // Those that failed for want of this output may succeed now.
  for (const [other, sample] of samples(flow)) if (sample.outputs.size === 0) samples(flow).delete(other);
  return outputs.get(id) ?? programOf(flow).outputs.get(id)?.unwritten ?? null;
}

/** The hidden state that goes with the sample of a Game's output. */
export function sampleGames(flow: Flow, id: OutputId): Snapshot['games'] {
  return sampleOf(flow, id, 0).games;
}

function sampleOf(flow: Flow, id: OutputId, depth: number): Sample {
  const known = samples(flow).get(id);
  if (known || depth > DEEPEST) return known ?? firstSnapshot(0, '');
  // An output that feeds itself reads as unwritten meanwhile.
  samples(flow).set(id, firstSnapshot(0, ''));
  const writers = writersOf(flow, id);
  const starters = writers.filter(({ attributes }) => attributes.get('action') === 'start');
  for (const node of (starters.length > 0 ? starters : writers).slice(0, MOST_WRITERS)) {
    const sample = sampleFrom(flow, node, id, depth);
    if (!sample) continue;
    samples(flow).set(id, sample);
    break;
  }
  return samples(flow).get(id) as Sample;
}

function sampleFrom(flow: Flow, node: FlowNode, id: OutputId, depth: number): Sample | undefined {
  const holding = (value: Value): Sample => ({
    outputs: new Map([[id, outputModeOf(node) === 'append' ? appendedOutput(List.adopt([value])) : value]]),
    games: new Map(),
  });
  const step = (): Sample => {
    const snapshot = before(flow, node, depth);
    const { outputs, games } = applyStep(snapshot, standInStep(begin(flow, snapshot)));
    return { outputs: new Map([[id, outputs.get(id) ?? null]]), games };
  };
  if (node.type !== 'Chat') return unlessFaulty(step);
  // Beside a rehearsal expression, samples may be tables that it draws from, and no replies.
  const { samples: written, rehearsal } = metaOf(flow, node);
  const reply = rehearsal
    ? unlessFaulty(() => rehearse({ flow, node, snapshot: before(flow, node, depth) }))
    : written?.[0];
  return holding(reply ?? inventReply(surroundings(flow, node), node, new Random(1)));
}

const readersOf = memoize((nodes: Flow['nodes']) => {
  const pairs = nodes.flatMap((node) => outputsReadBy(node).map((id) => ({ id, node })));
  return groupBy(pairs, ({ id }) => id);
});

const outputsReadBy = memoize((node: FlowNode) =>
  pathsReadBy(node)
    .flatMap((path) => parseOutputPath(path) ?? [])
    .map(({ type, className }) => fold(`${type}/${className}`)),
);

/** The flow, or in a large one just the nodes nearest to this Chat that its reply may reach. */
function surroundings(flow: Flow, chat: FlowNode): Flow {
  if (flow.nodes.length <= MOST_NODES) return flow;
  const nodes = new Set([chat]);
  for (const writer of nodes) {
    const passesOn = writer === chat || writer.type !== 'Chat';
    for (const { node } of (passesOn && readersOf(flow.nodes).get(fold(outputIdOf(writer)))) || []) {
      if (nodes.size < MOST_NODES / 4) nodes.add(node);
    }
  }
  return { ...flow, nodes: [...nodes] };
}

function before(flow: Flow, node: FlowNode, depth: number): Snapshot {
  const inputs = [...inputsOf(node).values()].map((path) => resolveInput(flow, path));
  const parts = inputs.flatMap((input) =>
    input.kind === 'output' ? [sampleOf(flow, input.id, depth + 1)] : [],
  );
  return {
    ...firstSnapshot(1, nameOf(node)),
    outputs: new Map(parts.flatMap(({ outputs }) => [...outputs])),
    games: new Map(parts.flatMap(({ games }) => [...games])),
  };
}

function unlessFaulty<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
