import { toast, toastError } from '../ui/index.ts';
import { linkDesktop } from './desktop-link.ts';
import { desktop } from './desktop.ts';
import { endGesture } from './draft.ts';
import { text } from './files/messages.ts';
import { folderInAddress, openGame } from './files/open.ts';
import { watchDisk } from './files/outside.ts';
import { keepRecoveryDrafts } from './files/recovery.ts';
import { loadSession, useSession } from './session.ts';
import { runShortcut } from './shortcuts.ts';

/** Left to the browser, a dropped file would replace the editor. */
function takeDroppedFolders(): void {
  addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    if (document.querySelector('dialog[open]')) return;
    if (desktop) void openGame(desktop.pathOf(file));
    else toast(text.dropNeedsDesktop);
  });
}

/** All that the page does once: its listeners, the preferences, and the game that it was started on. */
export async function start(): Promise<void> {
  addEventListener('keydown', runShortcut);
  addEventListener('focusout', endGesture);
  addEventListener('unhandledrejection', (event) => toastError(event.reason));
  takeDroppedFolders();
  watchDisk();
  keepRecoveryDrafts();

  await loadSession().catch(toastError);
  const { start: first, warning } = useSession.getState();
  if (warning) toast(warning, 'error');
  const dir = folderInAddress() ?? first;
  if (dir) await openGame(dir);
  useSession.setState({ ready: true });
  if (desktop) linkDesktop(desktop);
}
