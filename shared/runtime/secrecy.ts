import { rulesOf } from '../games/index.ts';
import type { Viewer } from '../games/rules.ts';
import { joinPhrases, phrase, type Phrase } from '../phrase.ts';
import type { History, Moment } from './history.ts';
import type { Snapshot } from './snapshot.ts';
import type { Failure } from './step-error.ts';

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

const SEAT_FAILED = phrase(
  "Another seat's turn failed.",
  '其他座位的回合出错了。',
  'ほかの席の手番が失敗しました。',
);
const UNUSABLE = phrase(
  "The model's reply could not be used.",
  '模型的回复无法使用。',
  'モデルの返答が使えませんでした。',
);

/** A failure in a secret turn, with no node and no reply. An endpoint's own fault, such as a wrong key, is no secret. */
export function describeSecretFailure({ field }: Failure, { tries, head }: History): Phrase {
  const last = field === undefined ? tries.get(head.step + 1)?.at(-1) : undefined;
  return joinPhrases([SEAT_FAILED, last && (last.reply === undefined ? last.reason : UNUSABLE)]);
}
