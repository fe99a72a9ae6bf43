import type { ReactNode } from 'react';
import { Canvas } from '../../canvas/Canvas.tsx';
import { Debugger } from '../../debugger/Debugger.tsx';
import { LiveStage } from '../../debugger/LiveStage.tsx';
import { Inspector } from '../../inspector/Inspector.tsx';
import { PLAYTEST_COMMANDS } from '../../playtest/commands.ts';
import { RoomEditor } from '../../setup/escape/RoomEditor.tsx';
import { VillageForm } from '../../setup/werewolf/VillageForm.tsx';
import { useText } from '../../ui/index.ts';
import { GAME_COMMANDS } from '../app-commands.ts';
import { Boundary } from '../Boundary.tsx';
import { useCommands } from '../commands.ts';
import { text } from '../messages.ts';
import { usePanels } from '../panels.ts';
import { Dock } from './Dock.tsx';
import { SizedPanel } from './SizedPanel.tsx';
import { TopBar } from './TopBar.tsx';
import './workspace.css';

const SETUP_EDITORS = { escape: RoomEditor, werewolf: VillageForm };

// Elements made once: React then leaves the panels alone when only the layout changes.
const CANVAS = (
  <Boundary>
    <Canvas />
  </Boundary>
);
const STAGE = (
  <Boundary>
    <LiveStage />
  </Boundary>
);
const INSPECTOR = (
  <Boundary>
    <Inspector />
  </Boundary>
);

function closeSetup(): void {
  usePanels.setState({ setup: undefined });
}

function Setup(): ReactNode {
  const setup = usePanels((panels) => panels.setup);
  if (!setup) return null;
  const Editor = SETUP_EDITORS[setup.game];
  return (
    <div data-edits-draft>
      <Boundary onFault={closeSetup}>
        <Editor path={setup.path} onClose={closeSetup} />
      </Boundary>
    </div>
  );
}

export function Workspace(): ReactNode {
  const t = useText();
  const { stage, inspector, playMode } = usePanels();
  useCommands(GAME_COMMANDS);
  useCommands(PLAYTEST_COMMANDS);
  return (
    <div className="workspace">
      <TopBar />
      <main className="workspace-body">
        <div className="workspace-centre">
          <div className="workspace-scene">
            {!playMode && (
              <section aria-label={t(text.groups.canvas)} className="panel-content panel-canvas">
                {CANVAS}
              </section>
            )}
            {(stage || playMode) && (
              <SizedPanel panel="stage" sized={!playMode}>
                {STAGE}
              </SizedPanel>
            )}
          </div>
          <Dock />
        </div>
        {inspector && !playMode && <SizedPanel panel="inspector">{INSPECTOR}</SizedPanel>}
      </main>
      <Setup />
      <Boundary>
        <Debugger />
      </Boundary>
    </div>
  );
}
