import { applyChanges, changesBetween, conflictsWith } from '../../../shared/editor/changes.ts';
import type { GameFiles, Polled } from '../../../shared/editor/wire.ts';
import { ask, toast } from '../../ui/index.ts';
import { api } from '../api.ts';
import { edit, markSaved, useDraft } from '../draft.ts';
import { disk, inTurn, reread, setDisk, unsavedChanges } from './disk.ts';
import { text } from './messages.ts';

const POLL_MS = 1500;

let revision: string | undefined;
/** The files as they were when the user put off a conflict. It is not raised again until they change, or at Save. */
let putOff: string | undefined;

function pendingChanges(): ReturnType<typeof unsavedChanges> {
  const { flow, dirty } = useDraft.getState();
  return dirty ? unsavedChanges(flow) : [];
}

/** Takes in what changed on disk as one undo step, keeping unsaved edits. False if a conflict is left open. */
async function takeIn(files: GameFiles, saving: boolean): Promise<boolean> {
  const texts = new Map(files.texts);
  const outside = changesBetween(disk.texts, texts);
  if (outside.length === 0 && JSON.stringify(files.unreadable) === JSON.stringify([...disk.unreadable]))
    return true;

  // The window may now hold the only copy.
  if (texts.size + files.unreadable.length === 0) {
    setDisk(files);
    markSaved(undefined);
    toast(text.folderGone, 'error');
    return true;
  }

  const conflicts = conflictsWith(texts, pendingChanges()).map(({ path }) => path);
  let keepMine = true;
  if (conflicts.length > 0) {
    if (!saving && putOff === JSON.stringify(files)) return false;
    const choice = await ask({
      title: text.conflictTitle,
      message: text.conflict(conflicts),
      cancel: text.later,
      choices: [
        { id: 'disk', label: text.useDisk },
        { id: 'mine', label: text.keepMine, variant: 'primary' },
      ],
    });
    putOff = choice ? undefined : JSON.stringify(files);
    if (!choice) return false;
    keepMine = choice === 'mine';
  }

  const mine = pendingChanges().filter(({ path }) => keepMine || !conflicts.includes(path));
  const merged = applyChanges(texts, mine);
  setDisk(files);
  for (const { path, before } of outside) if (before === null) disk.foreign.add(path);
  const flow = reread(merged);
  edit(() => flow);
  markSaved(changesBetween(texts, merged).length === 0 ? flow : undefined);
  if (conflicts.length === 0 && outside.length > 0) toast(text.reloaded(outside.map(({ path }) => path)));
  return true;
}

/** Call in turn. Before a save, the files are read whatever their times say. */
export async function catchUpWithDisk(saving = false): Promise<boolean> {
  const { id } = useDraft.getState().game;
  if (!id) return true;
  const polled = await api.post<Polled>(`/api/games/${id}/poll`, saving ? {} : { revision });
  revision = polled.revision;
  return polled.files ? takeIn(polled.files, saving) : true;
}

export function watchDisk(): void {
  let looking = false;
  const look = async (): Promise<void> => {
    if (looking || document.hidden) return;
    looking = true;
    // A folder or a host that has gone is reported by the next save or run.
    await inTurn(() => catchUpWithDisk()).catch(() => {});
    looking = false;
  };
  setInterval(look, POLL_MS);
  addEventListener('focus', look);
}
