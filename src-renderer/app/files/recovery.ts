import { applyChanges, conflictsWith } from '../../../shared/editor/changes.ts';
import type { Change, RecoveryDraft } from '../../../shared/editor/wire.ts';
import { joinPhrases } from '../../../shared/phrase.ts';
import { ask, commitFocusedField, phraseOf, toast } from '../../ui/index.ts';
import { api } from '../api.ts';
import { edit, useDraft } from '../draft.ts';
import { disk, inTurn, reread, unsavedChanges } from './disk.ts';
import { text } from './messages.ts';

/** The draft is written once editing pauses, and now and then if it never does. */
const PAUSE_MS = 500;
const LONGEST_WAIT_MS = 5000;

let draftId = crypto.randomUUID() as string;
let written = false;
let failing = false;

function post(id: string, changes: readonly Change[]): Promise<unknown> {
  return api.post(`/api/games/${useDraft.getState().game.id}/draft`, { id, changes });
}

/** Call in turn. Brings this window's recovery draft up to date, or removes it. Never throws. */
export async function writeRecoveryDraft(discard = false): Promise<void> {
  const { flow, dirty } = useDraft.getState();
  try {
    const changes = dirty && !discard ? unsavedChanges(flow) : [];
    if (changes.length > 0 || written) await post(draftId, changes);
    written = changes.length > 0;
    failing = false;
  } catch (error) {
    if (!failing) toast(joinPhrases([text.draftFailed, phraseOf(error)]), 'error');
    failing = true;
  }
}

/** Call in turn, on a game just opened. A draft that is put off stays for the next time. */
export async function offerRecovery({ id, time, changes }: RecoveryDraft): Promise<void> {
  const unsaved = changes.filter(({ path, after }) => (disk.texts.get(path) ?? null) !== after);
  const conflicts = conflictsWith(disk.texts, unsaved).map(({ path }) => path);
  const choice =
    unsaved.length === 0
      ? 'discard'
      : await ask({
          title: text.recoverTitle,
          message: joinPhrases(
            [
              text.recover(
                new Date(time),
                unsaved.map(({ path }) => path),
              ),
              conflicts.length > 0 ? text.recoverConflict(conflicts) : undefined,
            ],
            '\n\n',
          ),
          cancel: text.later,
          choices: [
            { id: 'discard', label: text.discard, variant: 'danger' },
            { id: 'restore', label: text.restore, variant: 'primary' },
          ],
        });
  if (choice === 'discard') await post(id, []);
  if (choice !== 'restore') return;
  edit(() => reread(applyChanges(disk.texts, unsaved)));
  draftId = id;
  written = true;
}

export function keepRecoveryDrafts(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let deadline = Infinity;
  const flush = (): void => {
    clearTimeout(timer);
    deadline = Infinity;
    void inTurn(() => writeRecoveryDraft());
  };
  useDraft.subscribe((draft, before) => {
    if (draft.game !== before.game) {
      draftId = crypto.randomUUID();
      written = false;
    } else if (draft.flow !== before.flow) {
      clearTimeout(timer);
      deadline = Math.min(deadline, Date.now() + LONGEST_WAIT_MS);
      timer = setTimeout(flush, Math.min(PAUSE_MS, deadline - Date.now()));
    }
  });
  addEventListener('beforeunload', (event) => {
    commitFocusedField();
    if (!useDraft.getState().dirty) return;
    event.preventDefault();
    flush();
  });
}
