import { metaOf } from '../flow/resolve.ts';
import type { Flow, FlowNode } from '../flow/types.ts';
import { rulesOf } from '../games/index.ts';
import { toValue, type Scope } from '../python/index.ts';
import { List, type Value } from '../python/value.ts';
import { randomFor } from '../random.ts';
import { either, evaluateField, randomScope, wideScope } from './scope.ts';
import { inventReply } from './shapes/index.ts';
import { latestGame, type Snapshot } from './snapshot.ts';
import type { Pending } from './step.ts';

type Place = Pick<Pending, 'flow' | 'snapshot' | 'node'>;

/** What the `rehearsal` and `fallback` expressions see. */
export function rehearsalScope(flow: Flow, snapshot: Snapshot, node: FlowNode): Scope {
  const own: Scope = (name) => {
    if (name === 'samples') return List.from(metaOf(flow, node).samples ?? []);
    const game = name === 'bot_move' ? latestGame(snapshot) : undefined;
    return game && rulesOf(game.name).botMove(game.state, randomFor(snapshot.seed, snapshot.step, 'bot'));
  };
  return either(own, either(randomScope(snapshot, 'rehearsal'), wideScope(flow, snapshot, node)));
}

/** The value of one of the author's stand-in expressions, if they wrote it. */
export function authorsValue(
  { flow, snapshot, node }: Place,
  field: 'rehearsal' | 'fallback',
): Value | undefined {
  const source = metaOf(flow, node)[field];
  if (!source?.trim()) return undefined;
  const scope = rehearsalScope(flow, snapshot, node);
  return evaluateField(node, field, source, scope, toValue, 'playgraph.json');
}

/** A Chat node's stand-in reply: the author's expression, else one of their samples, else an invented one. */
export function rehearse(place: Place): Value {
  const written = authorsValue(place, 'rehearsal');
  if (written !== undefined) return written;
  const { flow, snapshot, node } = place;
  const random = randomFor(snapshot.seed, snapshot.step, 'rehearsal');
  const { samples } = metaOf(flow, node);
  return samples?.length ? random.pick(samples) : inventReply(flow, node, random);
}
