// A game's lasting bridge URL. It is a secret, so it lives in the user's settings and never in the game.
import { join } from 'node:path';
import * as z from 'zod';
import { readPrivateFile, writePrivateFile } from '../private-file.ts';
import type { Address } from './server.ts';

const VERSION = 1;
const schema = z.object({ games: z.record(z.string(), z.object({ port: z.int(), token: z.string() })) });

type Kept = Pick<Address, 'port' | 'token'>;

function readAll(settingsDir: string): Record<string, Kept> {
  return readPrivateFile(join(settingsDir, 'bridges.json'), VERSION, schema)?.games ?? {};
}

export function keptAddress(settingsDir: string, gameDir: string): Kept | undefined {
  return readAll(settingsDir)[gameDir];
}

export function keepAddress(settingsDir: string, gameDir: string, { port, token }: Kept): void {
  const games = { ...readAll(settingsDir), [gameDir]: { port, token } };
  writePrivateFile(join(settingsDir, 'bridges.json'), VERSION, { games });
}
