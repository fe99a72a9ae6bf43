import { create } from 'zustand';
import type { Preferences, Session } from '../../shared/editor/wire.ts';
import { setLanguage, setTheme, toastError } from '../ui/index.ts';
import { api } from './api.ts';

/** `ready` turns true once the first screen is known. */
export const useSession = create<Session & { readonly ready: boolean }>(() => ({
  ready: false,
  version: '',
  preferences: { language: 'system', theme: 'system' },
  recent: [],
  gamesDir: '',
}));

useSession.subscribe(({ preferences }, { preferences: before }) => {
  if (preferences.language !== before.language) setLanguage(preferences.language);
  if (preferences.theme !== before.theme) setTheme(preferences.theme);
});

export async function loadSession(): Promise<void> {
  useSession.setState(await api.get<Session>('/api/session'));
}

export async function loadRecent(): Promise<void> {
  useSession.setState({ recent: (await api.get<Session>('/api/session')).recent });
}

export async function forgetRecent(dir: string): Promise<void> {
  await api.post('/api/session/forget', { dir });
  await loadRecent();
}

/** The host keeps preferences, because the page's origin changes with the port at each start. */
export function setPreferences(change: Partial<Preferences>): void {
  useSession.setState(({ preferences }) => ({ preferences: { ...preferences, ...change } }));
  api.post('/api/session/preferences', change).catch(toastError);
}
