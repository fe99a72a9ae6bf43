import type { Flow } from '../flow/types.ts';
import { joinPhrases, phrase, type Phrase } from '../phrase.ts';
import { isTruthy } from '../python/index.ts';
import type { Breakpoint } from './live.ts';
import { programOf } from './program.ts';
import { evaluateField, wideScope } from './scope.ts';
import type { Snapshot } from './snapshot.ts';
import { StepError } from './step-error.ts';

const REACHED = phrase('Paused at a breakpoint.', '已在断点处暂停。', 'ブレークポイントで一時停止しました。');
const UNDECIDED = phrase(
  "Paused, because the breakpoint's condition failed.",
  '断点条件出错，已暂停。',
  'ブレークポイントの条件が失敗したため、一時停止しました。',
);

/** Why the run should pause before its next step, if it should. A condition that fails pauses too, and says why. */
export function breakpointAt(
  flow: Flow,
  snapshot: Snapshot,
  breakpoints: readonly Breakpoint[],
): Phrase | false {
  for (const { node: name, condition } of breakpoints) {
    const node = name === snapshot.at ? programOf(flow).find(name) : undefined;
    if (!node) continue;
    try {
      if (condition.trim() === '') return REACHED;
      if (evaluateField(node, 'breakpoint', condition, wideScope(flow, snapshot, node), isTruthy))
        return REACHED;
    } catch (error) {
      if (error instanceof StepError) return joinPhrases([UNDECIDED, error.failure.reason]);
      throw error;
    }
  }
  return false;
}
