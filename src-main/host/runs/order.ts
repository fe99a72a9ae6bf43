import * as z from 'zod';
import { readReply } from '../../../shared/models/reply.ts';
import { UserError } from '../../../shared/phrase.ts';
import type { GivenAnswer, GivenReply } from '../../../shared/runtime/driver.ts';
import { decodeEdit } from '../../../shared/runtime/journal-read.ts';
import type { Order } from '../../../shared/runtime/live.ts';
import { rehearse } from '../../../shared/runtime/rehearsal.ts';
import type { Edit } from '../../../shared/runtime/snapshot.ts';
import type { PendingReply } from '../../../shared/runtime/step.ts';
import { freshSeed } from './start.ts';

export const breakpointsSchema = z.array(z.object({ node: z.string(), condition: z.string() }));

export const orderSchema = z.object({
  from: z.union([
    z.object({ kind: z.literal('new'), at: z.string().optional() }),
    z.object({ kind: z.enum(['head', 'fork']), run: z.string(), step: z.int().nonnegative() }),
  ]),
  edit: z.string().optional(),
  reply: z.string().optional(),
  answer: z.union([z.object({ choice: z.int().nonnegative() }), z.object({ text: z.string() })]).optional(),
  redraw: z.boolean().optional(),
  distance: z.enum(['none', 'step', 'on']),
  breakpoints: breakpointsSchema,
  breakAtFirst: z.boolean().optional(),
}) satisfies z.ZodType<Order>;

/** A rehearsal that doesn't repeat what the run's own seed would give. */
export function redrawn({ flow, node, snapshot }: PendingReply): GivenReply {
  return {
    value: rehearse({ flow, node, snapshot: { ...snapshot, seed: freshSeed() } }),
    source: 'rehearsal',
  };
}

/** What an order brings to its first step. Anything wrong with it is thrown before a run is touched. */
export function readOrder(order: Order): {
  edit?: Edit;
  answer?: GivenAnswer;
  reply(pending: PendingReply, hasModel: boolean): GivenReply | undefined;
} {
  const typed = order.reply === undefined ? undefined : readReply(order.reply);
  if (typed && 'refusal' in typed) throw new UserError(typed.refusal);
  return {
    edit: order.edit === undefined ? undefined : decodeEdit(order.edit),
    answer: order.answer && { answer: order.answer, source: 'player' },
    reply(pending, hasModel) {
      if (typed) return { value: typed.value, source: 'author' };
      return order.redraw && !hasModel ? redrawn(pending) : undefined;
    },
  };
}
