import type { Flow } from '../../../shared/flow/types.ts';
import type { ModelSetup } from '../../../shared/models/setup.ts';
import { stringifyJson } from '../../../shared/python/json.ts';
import { drive } from '../../../shared/runtime/driver.ts';
import type { Trial } from '../../../shared/runtime/live.ts';
import type { Snapshot, Step } from '../../../shared/runtime/snapshot.ts';
import { Spending } from '../../../shared/runtime/spending.ts';
import { redrawn } from './order.ts';

/** Takes the Chat step at `snapshot` once, outside any run: nothing is written. */
export async function tryStep(
  flow: Flow,
  snapshot: Snapshot,
  model: ModelSetup | undefined,
  signal: AbortSignal,
): Promise<Trial> {
  const spending = new Spending();
  let taken: Step | undefined;
  const outcome = await drive({
    flow,
    snapshot,
    model,
    spending,
    signal,
    maxSteps: 1,
    reply: model ? undefined : redrawn,
    onStep: (step) => (taken = step),
  });
  const { calls, inputTokens, outputTokens, cost, ms } = spending;
  const failure = outcome.status === 'failed' ? outcome.error.failure.reason : undefined;
  return {
    output: taken?.write && stringifyJson(taken.write.value, { indent: 2 }),
    error: outcome.status === 'budget' ? outcome.reason : failure,
    source: taken?.source,
    model: taken?.model,
    calls,
    usage: { inputTokens, outputTokens, cost },
    ms,
  };
}
