import type { DesktopBridge, DesktopRequest } from '../../shared/editor/desktop.ts';
import { currentLanguage } from '../ui/index.ts';
import { allCommands, commandEvents, runCommand } from './commands.ts';
import { useDraft } from './draft.ts';
import { openGame } from './files/open.ts';
import { save } from './files/save.ts';
import { useSession } from './session.ts';
import { shortcutsOf } from './shortcuts.ts';

async function obey(request: DesktopRequest): Promise<void> {
  if (request === 'save-and-close') {
    if (await save()) window.close();
  } else if ('open' in request) await openGame(request.open);
  // A native menu stays in reach while a dialog makes the page inert.
  else if (request.command === 'game.save' || !document.querySelector('dialog[open]'))
    runCommand(request.command);
}

/** Keeps the native menus and the window's frame in step with the page, and does what they ask. */
export function linkDesktop(desktop: DesktopBridge): void {
  let reported = '';
  const report = (): void => {
    const { game, dirty } = useDraft.getState();
    const { recent, preferences } = useSession.getState();
    const commands = allCommands().map((command) => ({
      id: command.id,
      title: command.title,
      group: command.group,
      shortcut: shortcutsOf(command)[0],
    }));
    const language = currentLanguage();
    const state = { language, theme: preferences.theme, dir: game.dir, dirty, recent, commands };
    const text = JSON.stringify(state);
    if (text !== reported) desktop.report(state);
    reported = text;
  };
  let timer: ReturnType<typeof setTimeout> | undefined;
  const reportSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(report, 100);
  };
  useDraft.subscribe(reportSoon);
  useSession.subscribe(reportSoon);
  commandEvents.addEventListener('change', reportSoon);
  report();

  desktop.onRequest((request) => void obey(request));
}
