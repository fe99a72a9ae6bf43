// What each release stored must open in every later one. Never regenerate these fixtures: migrate on reading.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readReport } from '../shared/runtime/playtest/read-report.ts';
import { newestDraft } from '../src-main/host/editor/drafts.ts';
import { readPreferences } from '../src-main/host/editor/preferences.ts';
import { fileKeyStore } from '../src-main/host/models/keys.ts';
import { keyName, readSettings } from '../src-main/host/models/settings.ts';
import { keptAddress } from '../src-main/host/serve/kept-address.ts';
import { copyGame, jsonLines, runCli } from './support/cli.ts';

describe.each(readdirSync('tests/fixtures/released'))('release %s', (release) => {
  const root = `tests/fixtures/released/${release}`;

  test.each([
    ['blank', 1],
    ['escape-room', 8],
    ['werewolf', 24],
  ])('its %s game checks, and its save goes on to the end', async (name, steps) => {
    const dir = copyGame(`${root}/${name}`);
    expect((await runCli(['check', dir])).status).toBe(0);
    const lines = jsonLines((await runCli(['run', dir, '--resume', '--choose', 'auto', '--json'])).stdout);
    expect([lines[0].step, lines.at(-1).status]).toEqual([steps + 1, 'finished']);
  });

  test('its settings, recovery draft and playtest report open', async () => {
    const settings = join(root, 'settings');
    const [profile] = readSettings(settings).profiles;
    expect(profile).toMatchObject({
      model: 'small',
      prices: { input: 1, output: 2 },
      budget: { tokens: 1000 },
    });
    expect(await fileKeyStore(settings).get(keyName(profile))).toBe('sample-key');
    expect(readPreferences(settings)).toMatchObject({ language: 'ja', theme: 'dark', recent: ['games/inn'] });
    expect(keptAddress(settings, 'games/inn')).toEqual({ port: 4000, token: 'sample-token' });
    expect(newestDraft(copyGame(`${root}/blank`)).changes).toEqual([
      { path: 'notes.json', before: null, after: '{}' },
    ]);
    expect(readReport(readFileSync(join(root, 'playtest.json'), 'utf8'), 'playtest.json').runs).toBe(5);
  });
});
