import { Cpu, Download, Menu as MenuIcon, RotateCcw, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { LANGUAGES } from '../../shared/phrase.ts';
import {
  Badge,
  MenuButton,
  setLanguage,
  setTheme,
  useLanguage,
  useText,
  useTheme,
  type MenuEntry,
} from '../ui/index.ts';
import { LANGUAGE_NAMES, text } from './messages.ts';

interface Props {
  /** Absent on the title screen, which shows it large. */
  readonly title: string | undefined;
  readonly modelName: string | undefined;
  readonly onSave?: () => void;
  readonly onLoad: () => void;
  readonly onNewGame: () => void;
  readonly onNarrator?: () => void;
}

export function PlayerBar({ title, modelName, onSave, onLoad, onNewGame, onNarrator }: Props): ReactNode {
  const t = useText();
  const language = useLanguage();
  const theme = useTheme();
  const items: MenuEntry[] = [
    ...(onSave ? [{ label: t(text.save), icon: Download, run: onSave }] : []),
    { label: t(text.load), icon: Upload, run: onLoad },
    { label: t(text.newGame), icon: RotateCcw, run: onNewGame },
    ...(onNarrator ? [{ label: t(text.changeNarrator), icon: Cpu, run: onNarrator }] : []),
    'separator',
    ...(['light', 'dark'] as const).map((each) => ({
      label: t(text[each]),
      checked: each === theme,
      run: () => setTheme(each),
    })),
    'separator',
    ...LANGUAGES.map((each) => ({
      label: LANGUAGE_NAMES[each],
      checked: each === language,
      run: () => setLanguage(each),
    })),
  ];
  return (
    <header className="player-bar" data-bare={title === undefined || undefined}>
      {title === undefined ? <span className="grow" /> : <h1 className="grow truncate">{title}</h1>}
      {title !== undefined && modelName !== undefined && (
        <Badge>
          <span className="truncate">{modelName}</span>
        </Badge>
      )}
      <MenuButton icon={MenuIcon} label={t(text.menu)} items={items} placement="bottom-end" />
    </header>
  );
}
