import { create } from 'zustand';

export type Theme = 'light' | 'dark';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const useCurrent = create<Theme>(() => 'light');
let chosen: Theme | 'system' = 'system';

export function setTheme(choice: Theme | 'system'): void {
  chosen = choice;
  const theme = choice !== 'system' ? choice : systemIsDark.matches ? 'dark' : 'light';
  document.documentElement.dataset.theme = theme;
  useCurrent.setState(theme, true);
}

/** For what is drawn by script and must be drawn again when the tokens change. */
export function useTheme(): Theme {
  return useCurrent();
}

systemIsDark.addEventListener('change', () => setTheme(chosen));
setTheme(chosen);
