import { rulesOf } from '../games/index.ts';
import type { Viewer } from '../games/rules.ts';
import type { Moment } from './history.ts';
import type { Snapshot } from './snapshot.ts';

/** Whether a game's view now holds what the person playing may not know. */
export function isSecret(snapshot: Snapshot): boolean {
  for (const { name, state } of snapshot.games.values()) if (rulesOf(name).isSecret(state)) return true;
  return false;
}

/** Whether a step read or wrote such a view. */
export function isHidden({ before, after }: Moment): boolean {
  return isSecret(before) || isSecret(after);
}

export function mustHide(snapshot: Snapshot, viewer: Viewer): boolean {
  return viewer !== 'all' && isSecret(snapshot);
}
