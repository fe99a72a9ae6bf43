import { describeFailure } from '../step-error.ts';
import type { Played } from './play.ts';
import type { Finding } from './report.ts';

/** A message without the values that differ from run to run. */
function gist(message: string): string {
  const [fault = ''] = message.split(', in `');
  return fault
    .replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\d+/g, '_')
    .replace(/(?<=KeyError).*|(?<=The reply was).*/s, '')
    .slice(0, 120);
}

/** What went wrong in a run, if anything did. */
export function findingOf({ seed, outcome, last, broken }: Played): Finding | undefined {
  const { step, at } = outcome.snapshot;
  if (broken && last) {
    const { rule, reason } = broken;
    const cause = JSON.stringify([rule.when, rule.expression, last.node]);
    return { cause, node: last.node, message: reason.en, reason, count: 1, seed, step };
  }
  if (outcome.status === 'failed') {
    const { node, field, span, reason } = outcome.error.failure;
    const cause = JSON.stringify([node, field, span, gist(reason.en)]);
    return {
      cause,
      node,
      field,
      message: describeFailure(outcome.error.failure).en,
      reason,
      count: 1,
      seed,
      step: step + 1,
    };
  }
  if (outcome.status !== 'limit') return undefined;
  // Runs stop at different places of one loop, so it is told from its first node by name.
  const node = outcome.cycle.toSorted()[0] ?? at ?? '';
  const from = outcome.cycle.indexOf(node);
  const cycle = [...outcome.cycle.slice(from), ...outcome.cycle.slice(0, from)];
  return {
    cause: node,
    node,
    message: outcome.reason.en,
    reason: outcome.reason,
    count: 1,
    seed,
    step,
    cycle,
  };
}
