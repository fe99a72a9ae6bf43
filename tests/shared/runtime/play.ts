import { startOf } from '../../../shared/flow/resolve.ts';
import { autoAnswer } from '../../../shared/runtime/auto-player.ts';
import { drive } from '../../../shared/runtime/driver.ts';
import { History } from '../../../shared/runtime/history.ts';
import { newHeader } from '../../../shared/runtime/journal.ts';

export const auto = (pending) => ({ answer: autoAnswer(pending), source: 'auto' });

/** Plays with an automatic player, and gives the history and every snapshot on the way. */
export async function play(
  flow,
  { seed = 1, history = new History(newHeader(seed, startOf(flow).name)), ...options } = {},
) {
  const snapshots = [history.head];
  const outcome = await drive({
    flow,
    snapshot: history.head,
    answer: auto,
    onStep(step, _before, after) {
      history.add(step, after);
      snapshots.push(after);
    },
    onTry: (attempt) => history.add(attempt),
    ...options,
  });
  return { outcome, history, snapshots };
}
