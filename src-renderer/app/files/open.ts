import { create } from 'zustand';
import type { Folder, Opened } from '../../../shared/editor/wire.ts';
import { readFlow } from '../../../shared/flow/read.ts';
import { ask, commitFocusedField, common, toast, toastError } from '../../ui/index.ts';
import { api } from '../api.ts';
import { resetDraft, useDraft } from '../draft.ts';
import { pickFolder } from '../FolderPicker.tsx';
import { usePanels } from '../panels.ts';
import { loadRecent, useSession } from '../session.ts';
import { disk, inTurn, setDisk } from './disk.ts';
import { text } from './messages.ts';
import { offerRecovery, writeRecoveryDraft } from './recovery.ts';
import { save } from './save.ts';

/** The games of a folder that holds several, while the user chooses. */
export const useGameChoices = create<readonly Folder[]>(() => []);

/** The address names the open game, so that a reload comes back to it. Empty means the welcome screen. */
export function folderInAddress(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get('game');
}

async function mayLeave(): Promise<boolean> {
  commitFocusedField();
  const { game, dirty } = useDraft.getState();
  if (!dirty) return true;
  const choice = await ask({
    title: text.leaveTitle(game.name),
    message: text.leave,
    choices: [
      { id: 'discard', label: text.dontSave, variant: 'danger' },
      { id: 'save', label: common.save, variant: 'primary' },
    ],
  });
  // Edits made during the save are asked about in their turn.
  return choice === 'save' ? (await save()) && mayLeave() : choice === 'discard';
}

async function switchTo(opened?: Extract<Opened, { game: unknown }>): Promise<void> {
  const files = opened?.files ?? { texts: [], unreadable: [] };
  const flow = opened && readFlow(new Map(files.texts), new Map(files.unreadable));
  await writeRecoveryDraft(true);
  setDisk(files);
  disk.foreign.clear();
  usePanels.setState(usePanels.getInitialState(), true);
  resetDraft(opened?.game, flow);
  useSession.setState({ ready: true });
  history.replaceState(null, '', `#${new URLSearchParams({ game: opened?.game.dir ?? '' })}`);
  loadRecent().catch(toastError);
}

/** Gives whether the game is now open. Whatever stands in the way has been shown to the user. */
export async function openGame(dir: string): Promise<boolean> {
  if (dir === useDraft.getState().game.dir) return true;
  if (!(await mayLeave())) return false;
  return inTurn(async () => {
    const opened = await api.post<Opened>('/api/games/open', { dir });
    if ('choices' in opened) {
      useGameChoices.setState(opened.choices, true);
      return false;
    }
    await switchTo(opened);
    if (opened.warning) toast(opened.warning, 'error');
    if (opened.draft) await offerRecovery(opened.draft).catch(toastError);
    return true;
  }).catch((error: unknown) => {
    toastError(error);
    return false;
  });
}

export async function browseForGame(): Promise<void> {
  const last = useSession.getState().recent[0]?.dir;
  const dir = await pickFolder({ title: text.openTitle, start: last && `${last}/..` });
  if (dir) await openGame(dir);
}

export async function closeGame(): Promise<void> {
  if (await mayLeave()) await inTurn(() => switchTo());
}
