import { memoize } from '../../flow/memo.ts';
import { inputsOf, nameOf, outputModeOf } from '../../flow/node.ts';
import { metaOf, resolveInput, writersOf } from '../../flow/resolve.ts';
import type { Flow, FlowNode, OutputId } from '../../flow/types.ts';
import { UserError } from '../../phrase.ts';
import { List, type Value } from '../../python/value.ts';
import { Random } from '../../random.ts';
import { autoAnswer } from '../auto-player.ts';
import { programOf } from '../program.ts';
import { rehearse } from '../rehearsal.ts';
import { appendedOutput, applyStep, firstSnapshot, type Snapshot } from '../snapshot.ts';
import { begin, finishAlone, needsAnswer } from '../step.ts';
import { inventReply } from './index.ts';

/** How many outputs back, and how many of an output's writers, are followed. */
const DEEPEST = 8;
const MOST_WRITERS = 4;
const SEEDS = 8;

/** A snapshot in which the output has been written, if that could be done. */
type Sample = Pick<Snapshot, 'outputs' | 'games'>;

const samples = memoize((_flow: Flow) => new Map<OutputId, Sample>());

/** What an output's file might hold during a run, for previews and pickers before there is a run. */
export function sampleOutput(flow: Flow, id: OutputId): Value {
  const { outputs } = sampleOf(flow, id, 0);
  // Those that failed for want of this output may succeed now.
  for (const [other, sample] of samples(flow)) if (sample.outputs.size === 0) samples(flow).delete(other);
  return outputs.get(id) ?? programOf(flow).outputs.get(id)?.unwritten ?? null;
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
  if (node.type === 'Chat') {
    const { samples: written, rehearsal } = metaOf(flow, node);
    const rehearsed = rehearsal
      ? unlessFaulty(() => rehearse({ flow, node, snapshot: before(flow, node, depth) }))
      : undefined;
    return holding(rehearsed ?? written?.[0] ?? fullestReply(flow, node));
  }
  return unlessFaulty(() => {
    const pending = begin(flow, before(flow, node, depth));
    const step = needsAnswer(pending)
      ? pending.conclude(pending.need.finish(autoAnswer(pending)))
      : finishAlone(pending);
    const { outputs, games } = applyStep(pending.snapshot, step);
    return { outputs: new Map([[id, outputs.get(id) ?? null]]), games };
  });
}

/** Invented replies leave parts empty now and then, and a preview should show them all. */
function fullestReply(flow: Flow, node: FlowNode): Value {
  const replies = Array.from({ length: SEEDS }, (_, seed) => inventReply(flow, node, new Random(seed)));
  return replies.reduce((best, reply) => (gapsIn(reply) < gapsIn(best) ? reply : best));
}

function gapsIn(value: Value): number {
  if (!(value instanceof Map || value instanceof List)) return Number(value === '' || value === null);
  const parts: Value[] = value instanceof Map ? [...value.values()] : value.toArray();
  return (
    parts.reduce<number>((gaps, part) => gaps + gapsIn(part), Number(parts.length === 0)) -
    (value instanceof Map ? value.size : 0) / 1000
  );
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
