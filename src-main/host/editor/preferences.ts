import { join } from 'node:path';
import * as z from 'zod';
import { LANGUAGES } from '../../../shared/phrase.ts';
import { readPrivateFile, writePrivateFile } from '../private-file.ts';

const VERSION = 1;
const MAX_RECENT = 10;

const pixels = z.number().min(0).max(10_000).optional();

export const preferencesSchema = z.object({
  language: z.enum([...LANGUAGES, 'system']),
  theme: z.enum(['light', 'dark', 'system']),
  stageWidth: pixels,
  inspectorWidth: pixels,
  dockHeight: pixels,
});

const storedSchema = preferencesSchema.extend({ recent: z.array(z.string()) });
export type Stored = z.infer<typeof storedSchema>;

export const DEFAULTS: Stored = { language: 'system', theme: 'system', recent: [] };

export function readPreferences(settingsDir: string): Stored {
  return {
    ...DEFAULTS,
    ...readPrivateFile(join(settingsDir, 'preferences.json'), VERSION, storedSchema.partial()),
  };
}

/** Reads first, so another window's changes are kept and a file that can't be read is never overwritten. */
export function changePreferences(settingsDir: string, change: (stored: Stored) => Partial<Stored>): void {
  const stored = readPreferences(settingsDir);
  writePrivateFile(join(settingsDir, 'preferences.json'), VERSION, { ...stored, ...change(stored) });
}

export function noteRecent(settingsDir: string, dir: string): void {
  try {
    changePreferences(settingsDir, ({ recent }) => ({
      recent: [...new Set([dir, ...recent])].slice(0, MAX_RECENT),
    }));
  } catch {
    // A game still opens when the list can't be kept. Changing a preference reports the cause.
  }
}
