import {
  ChevronDown,
  Columns2,
  Gamepad2,
  PanelRight,
  PencilRuler,
  Redo2,
  SquareChevronRight,
  Share,
  Undo2,
  Workflow,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import icon from '../../icon.svg';
import { setupsOf } from '../../inspector/game/SetupButton.tsx';
import { Badge, Button, IconButton, MenuButton, Tabs, useText, type MenuItem } from '../../ui/index.ts';
import { APP_COMMANDS, GAME_COMMANDS } from '../app-commands.ts';
import type { Command } from '../commands.ts';
import { useDraft } from '../draft.ts';
import { closeGame } from '../files/open.ts';
import { save, useSaving } from '../files/save.ts';
import { text } from '../messages.ts';
import { ModelButton } from '../ModelButton.tsx';
import { openDialog, openSetup, setPlayMode, usePanels } from '../panels.ts';
import { PreferencesMenu } from '../PreferencesMenu.tsx';
import { shortcutLabel, shortcutsOf } from '../shortcuts.ts';
import { FormatBadge } from './FormatBadge.tsx';
import { words } from './messages.ts';

function commandOf(id: string): Command & { hint?: string } {
  const command = [...APP_COMMANDS, ...GAME_COMMANDS].find((other) => other.id === id)!;
  return { ...command, hint: shortcutsOf(command).map(shortcutLabel)[0] };
}

function CommandButton({
  id,
  ...button
}: {
  id: string;
  icon: LucideIcon;
  className?: string;
  disabled?: boolean;
  'aria-pressed'?: boolean;
}): ReactNode {
  const t = useText();
  const { title, hint, run } = commandOf(id);
  return <IconButton {...button} label={t(title)} title={`${t(title)} (${hint})`} onClick={() => run()} />;
}

function GameMenu(): ReactNode {
  const t = useText();
  const { name, dir } = useDraft((draft) => draft.game);
  const item = (id: string): MenuItem => {
    const { title, hint, run } = commandOf(id);
    return { label: t(title), hint, run };
  };
  return (
    <MenuButton
      variant="ghost"
      className="topbar-name"
      title={dir}
      label={t(words.gameMenu)}
      items={[
        item('app.new'),
        item('app.open'),
        'separator',
        item('game.save'),
        item('game.export'),
        'separator',
        item('app.werewolf-log'),
        'separator',
        item('game.close'),
      ]}
    >
      <span className="truncate">{name}</span>
      <ChevronDown size={14} aria-hidden />
    </MenuButton>
  );
}

function SetupShortcut(): ReactNode {
  const t = useText();
  const nodes = useDraft((draft) => draft.flow.nodes);
  return setupsOf(nodes)
    .slice(0, 1)
    .map(({ game, path }) => (
      <Button
        key={game}
        variant="ghost"
        icon={PencilRuler}
        title={t(words.setups[game])}
        onClick={() => openSetup(game, path)}
      >
        <span className="topbar-optional">{t(words.setups[game])}</span>
      </Button>
    ));
}

export function TopBar(): ReactNode {
  const t = useText();
  const { playMode, stage, inspector } = usePanels();
  const [dirty, canUndo, canRedo] = useDraft(
    useShallow((draft) => [draft.dirty, draft.past.length > 0, draft.future.length > 0]),
  );
  const saving = useSaving();
  const modes = [
    { id: 'edit', label: t(words.editMode), icon: Workflow },
    { id: 'play', label: t(words.playMode), icon: Gamepad2 },
  ];
  return (
    <header className="topbar">
      <div className="topbar-side">
        <Button
          variant="ghost"
          className="icon-button"
          aria-label={t(words.home)}
          title={t(words.home)}
          onClick={closeGame}
        >
          <img src={icon} alt="" width={22} height={22} />
        </Button>
        <h1>
          <GameMenu />
        </h1>
        <span role="status" className="row">
          {(dirty || saving) && <Badge tone="warning">{t(saving ? words.saving : words.unsaved)}</Badge>}
        </span>
        {!playMode && (
          <>
            <FormatBadge />
            <SetupShortcut />
          </>
        )}
      </div>
      <Tabs
        variant="segmented"
        label={t(words.mode)}
        tabs={modes}
        value={playMode ? 'play' : 'edit'}
        onChange={(mode) => setPlayMode(mode === 'play')}
      />
      <div className="topbar-side topbar-end">
        {!playMode && (
          <>
            <CommandButton id="game.undo" className="topbar-history" icon={Undo2} disabled={!canUndo} />
            <CommandButton id="game.redo" className="topbar-history" icon={Redo2} disabled={!canRedo} />
            <hr />
            <CommandButton id="app.palette" icon={SquareChevronRight} />
            <CommandButton id="view.stage" icon={Columns2} aria-pressed={stage} />
            <CommandButton id="view.inspector" icon={PanelRight} aria-pressed={inspector} />
            <hr />
          </>
        )}
        <ModelButton />
        {!playMode && (
          <>
            <Button variant="ghost" icon={Share} title={t(words.export)} onClick={() => openDialog('export')}>
              <span className="topbar-optional">{t(words.export)}</span>
            </Button>
            <Button
              variant={dirty ? 'primary' : 'default'}
              title={commandOf('game.save').hint}
              onClick={() => save()}
            >
              {t(text.save)}
            </Button>
          </>
        )}
        <PreferencesMenu />
      </div>
    </header>
  );
}
