import { useEffect, type ComponentType, type ReactNode } from 'react';
import { ExportDialog } from '../export/ExportDialog.tsx';
import { ModelSettingsDialog } from '../settings/ModelSettingsDialog.tsx';
import { LogViewer } from '../setup/werewolf/LogViewer.tsx';
import { Questions, Toasts } from '../ui/index.ts';
import { NewGameDialog } from '../welcome/NewGameDialog.tsx';
import { Welcome } from '../welcome/Welcome.tsx';
import { APP_COMMANDS } from './app-commands.ts';
import { Boundary } from './Boundary.tsx';
import { useCommands } from './commands.ts';
import { useDraft } from './draft.ts';
import { GameChoices } from './files/GameChoices.tsx';
import { FolderPicker } from './FolderPicker.tsx';
import { Palette } from './Palette.tsx';
import { usePanels, type DialogId } from './panels.ts';
import { useSession } from './session.ts';
import { ShortcutSheet } from './ShortcutSheet.tsx';
import { Workspace } from './workspace/Workspace.tsx';
import './app.css';

const DIALOGS: Record<DialogId, ComponentType<{ onClose: () => void }>> = {
  'new-game': NewGameDialog,
  export: ExportDialog,
  models: ModelSettingsDialog,
  'werewolf-log': LogViewer,
  palette: Palette,
  shortcuts: ShortcutSheet,
};

function closeDialog(): void {
  usePanels.setState({ dialog: undefined });
}

function OpenDialog(): ReactNode {
  const id = usePanels((panels) => panels.dialog);
  if (!id) return null;
  const Dialog = DIALOGS[id];
  return (
    <Boundary key={id} onFault={closeDialog}>
      <Dialog onClose={closeDialog} />
    </Boundary>
  );
}

function WindowTitle(): ReactNode {
  const title = useDraft(({ game, dirty }) =>
    game.id ? `${dirty ? '• ' : ''}${game.name} – Playgraph` : 'Playgraph',
  );
  useEffect(() => void (document.title = title), [title]);
  return null;
}

export function App(): ReactNode {
  const ready = useSession((session) => session.ready);
  const gameId = useDraft((draft) => draft.game.id);
  useCommands(APP_COMMANDS);
  return (
    <>
      <WindowTitle />
      <Boundary>{ready && (gameId ? <Workspace key={gameId} /> : <Welcome />)}</Boundary>
      <OpenDialog />
      <GameChoices />
      <FolderPicker />
      <Questions />
      <Toasts />
    </>
  );
}
