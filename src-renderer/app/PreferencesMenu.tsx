import { Keyboard, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { MenuButton, useText, type MenuEntry } from '../ui/index.ts';
import { LANGUAGE_NAMES, text, THEME_NAMES } from './messages.ts';
import { openDialog } from './panels.ts';
import { setPreferences, useSession } from './session.ts';

export function PreferencesMenu(): ReactNode {
  const t = useText();
  const current = useSession((session) => session.preferences);
  const items: MenuEntry[] = [
    { heading: t(text.theme) },
    ...THEME_NAMES.map(([theme, name]) => ({
      label: t(name),
      checked: current.theme === theme,
      run: () => setPreferences({ theme }),
    })),
    'separator',
    { heading: t(text.language) },
    ...LANGUAGE_NAMES.map(([language, name]) => ({
      label: t(name),
      checked: current.language === language,
      run: () => setPreferences({ language }),
    })),
    'separator',
    { label: t(text.shortcuts), icon: Keyboard, hint: '?', run: () => openDialog('shortcuts') },
  ];
  return <MenuButton icon={Settings} label={t(text.preferences)} items={items} placement="bottom-end" />;
}
