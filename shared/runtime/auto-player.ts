import { metaOf } from '../flow/resolve.ts';
import { str } from '../python/index.ts';
import { randomFor } from '../random.ts';
import type { Answer } from './scene.ts';
import type { PendingAnswer } from './step.ts';

/** Typed where a node has no choices and the author gave no samples. */
const STOCK_ANSWERS = ['Hello.', 'Tell me more.', 'I look around.'];

/** A seeded answer: one of the choices, or one of the author's samples where the player may type. */
export function autoAnswer({ flow, snapshot, node, need }: PendingAnswer): Answer {
  const samples = need.freeText ? (metaOf(flow, node).samples ?? []) : [];
  const typed = samples.length === 0 && need.choices.length === 0 ? STOCK_ANSWERS : samples;
  const pick = randomFor(snapshot.seed, snapshot.step, 'answer').below(need.choices.length + typed.length);
  return pick < need.choices.length
    ? { choice: pick }
    : { text: str(typed[pick - need.choices.length] ?? '') };
}
