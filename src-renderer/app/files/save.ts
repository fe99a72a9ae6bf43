import { create } from 'zustand';
import { applyChanges } from '../../../shared/editor/changes.ts';
import { joinPhrases } from '../../../shared/phrase.ts';
import { ask, commitFocusedField, common, phraseOf } from '../../ui/index.ts';
import { api } from '../api.ts';
import { endGesture, markSaved, useDraft } from '../draft.ts';
import { disk, inTurn, unsavedChanges } from './disk.ts';
import { text } from './messages.ts';
import { catchUpWithDisk } from './outside.ts';
import { writeRecoveryDraft } from './recovery.ts';

export const useSaving = create<boolean>(() => false);

async function write(): Promise<boolean> {
  if (!(await catchUpWithDisk(true))) return false;
  // If the save never ends, the edits are then safe in the draft.
  await writeRecoveryDraft();
  endGesture();
  const { game, flow } = useDraft.getState();
  const after = applyChanges(disk.texts, unsavedChanges(flow));
  await api.post(`/api/games/${game.id}/save`, { before: [...disk.texts], after: [...after] });
  disk.texts = after;
  markSaved(flow);
  await writeRecoveryDraft();
  return true;
}

/** Gives whether the game was saved. After a failure the edits stay open and unsaved. */
export async function save(): Promise<boolean> {
  commitFocusedField();
  let failure;
  useSaving.setState(true, true);
  try {
    return await inTurn(write);
  } catch (error) {
    failure = phraseOf(error);
  } finally {
    useSaving.setState(false, true);
  }
  const again = await ask({
    title: text.saveFailed,
    message: joinPhrases([failure, text.editsStay], '\n\n'),
    cancel: common.close,
    choices: [{ id: 'retry', label: common.retry, variant: 'primary' }],
  });
  return again ? save() : false;
}
