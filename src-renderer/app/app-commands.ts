import { joinPhrases } from '../../shared/phrase.ts';
import { isTextField } from '../ui/index.ts';
import type { Command } from './commands.ts';
import { redo, undo, useDraft } from './draft.ts';
import { browseForGame, closeGame } from './files/open.ts';
import { save } from './files/save.ts';
import { LANGUAGE_NAMES, text, THEME_NAMES } from './messages.ts';
import { openDialog, setPlayMode, showDockTab, togglePanel, usePanels, type DockTab } from './panels.ts';
import { setPreferences } from './session.ts';

/** On every screen. */
export const APP_COMMANDS: readonly Command[] = [
  { id: 'app.new', title: text.newGame, group: 'game', run: () => openDialog('new-game') },
  { id: 'app.open', title: text.open, group: 'game', shortcut: 'Mod+O', run: browseForGame },
  { id: 'app.models', title: text.models, group: 'run', run: () => openDialog('models') },
  { id: 'app.werewolf-log', title: text.werewolfLog, group: 'run', run: () => openDialog('werewolf-log') },
  {
    id: 'app.palette',
    title: text.palette,
    group: 'view',
    shortcut: ['Mod+K', 'Mod+Shift+P'],
    run: () => openDialog('palette'),
  },
  {
    id: 'app.shortcuts',
    title: text.shortcuts,
    group: 'view',
    shortcut: '?',
    run: () => openDialog('shortcuts'),
  },
  ...THEME_NAMES.map(([theme, name]): Command => ({
    id: `app.theme.${theme}`,
    title: joinPhrases([text.theme, name], ': '),
    group: 'view',
    run: () => setPreferences({ theme }),
  })),
  ...LANGUAGE_NAMES.map(([language, name]): Command => ({
    id: `app.language.${language}`,
    title: joinPhrases([text.language, name], ': '),
    group: 'view',
    run: () => setPreferences({ language }),
  })),
];

function editing(): boolean {
  return !usePanels.getState().playMode;
}

/** Where what is typed goes straight into the game, undo is the game's. In other fields it is the field's own. */
function undoesDraft(): boolean {
  const focused = document.activeElement ?? document.body;
  const scope = focused.closest('dialog, [popover], [data-edits-draft]');
  const inDraft = scope?.matches('dialog')
    ? scope.parentElement!.matches('[data-edits-draft]')
    : scope?.matches('[data-edits-draft]');
  if (isTextField(focused) && !focused.matches('select'))
    return Boolean(inDraft) && !focused.matches('[data-uncommitted]');
  return editing() && (Boolean(inDraft) || !document.querySelector('dialog[open]'));
}

/** While a game is open. */
export const GAME_COMMANDS: readonly Command[] = [
  { id: 'game.save', title: text.save, group: 'game', shortcut: 'Mod+S', run: save, takesKey: () => true },
  {
    id: 'game.export',
    title: text.export,
    group: 'game',
    shortcut: 'Mod+E',
    run: () => openDialog('export'),
  },
  { id: 'game.close', title: text.closeGame, group: 'game', run: closeGame },
  {
    id: 'game.undo',
    title: text.undo,
    group: 'edit',
    shortcut: 'Mod+Z',
    run: undo,
    takesKey: undoesDraft,
    enabled: () => useDraft.getState().past.length > 0,
  },
  {
    id: 'game.redo',
    title: text.redo,
    group: 'edit',
    shortcut: ['Mod+Shift+Z', 'Mod+Y'],
    run: redo,
    takesKey: undoesDraft,
    enabled: () => useDraft.getState().future.length > 0,
  },
  {
    id: 'view.play-mode',
    title: text.togglePlayMode,
    group: 'view',
    shortcut: 'Mod+P',
    run: () => setPlayMode(editing()),
  },
  {
    id: 'view.stage',
    title: text.toggleStage,
    group: 'view',
    shortcut: 'Mod+\\',
    enabled: editing,
    run: () => togglePanel('stage'),
  },
  {
    id: 'view.inspector',
    title: text.toggleInspector,
    group: 'view',
    shortcut: 'Mod+I',
    enabled: editing,
    run: () => togglePanel('inspector'),
  },
  {
    id: 'view.dock',
    title: text.toggleDock,
    group: 'view',
    shortcut: 'Mod+J',
    enabled: editing,
    run: () => togglePanel('dock'),
  },
  ...(Object.keys(text.dockTabs) as DockTab[]).map((tab): Command => ({
    id: `view.dock.${tab}`,
    title: text.show(text.dockTabs[tab]),
    group: 'view',
    enabled: editing,
    run: () => showDockTab(tab),
  })),
];
