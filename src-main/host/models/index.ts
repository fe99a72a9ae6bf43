import { type Context, Hono } from 'hono';
import * as z from 'zod';
import { type Profile, profileEditSchema, type SettingsView } from '../../../shared/models/profile.ts';
import type { ModelSetup } from '../../../shared/models/setup.ts';
import { phrase, UserError } from '../../../shared/phrase.ts';
import type { HostContext } from '../context.ts';
import { readBody } from '../http.ts';
import { createSetup, keyFor } from './connect.ts';
import { testConnection } from './connection-test.ts';
import { afterEdit, changeSettings, readSettings } from './settings.ts';

const changeSchema = z.object({
  edits: z.array(profileEditSchema).max(200).default([]),
  removed: z.array(z.string()).default([]),
  active: z.string().nullable(),
});

/** The model of a profile, by default the active one. Undefined means that the run rehearses. */
export async function modelFor(host: HostContext, profileId?: string): Promise<ModelSetup | undefined> {
  const { profiles, active } = readSettings(host.settingsDir);
  const profile = profiles.find(({ id }) => id === (profileId ?? active));
  if (profile) return createSetup(profile, await keyFor(profile, host.keys));
  if (profileId === undefined) return undefined;
  throw new UserError(
    phrase(
      'That model profile no longer exists. Choose another in the model settings.',
      '该模型配置已不存在。请在模型设置中另选一个。',
      'そのモデルプロファイルはもうありません。モデル設定で選び直してください。',
    ),
  );
}

export function modelRoutes(host: HostContext): Hono {
  const view = (): SettingsView => ({ ...readSettings(host.settingsDir), keyStore: host.keys.kind });
  /** A profile that is still being edited, and the key that it would have once saved. */
  const trial = async (c: Context): Promise<[Profile, string | undefined]> => {
    const edit = await readBody(c, profileEditSchema);
    const profile = afterEdit(edit, readSettings(host.settingsDir));
    return [profile, profile.hasStoredKey && edit.key ? edit.key : await keyFor(profile, host.keys)];
  };
  let saving: Promise<unknown> = Promise.resolve();

  return new Hono()
    .get('/', (c) => c.json(view()))
    .post('/save', async (c) => {
      const change = await readBody(c, changeSchema);
      // A key store may wait for the user, and a second save must not overtake it.
      const saved = saving.then(() => changeSettings(host.settingsDir, host.keys, change));
      saving = saved.catch(() => {});
      await saved;
      return c.json(view());
    })
    .post('/list', async (c) => {
      const [profile, key] = await trial(c);
      const { listModels } = await import('../../../shared/models/client.ts');
      return c.json(await listModels(profile, key, fetch, c.req.raw.signal));
    })
    .post('/test', async (c) => {
      const setup = await createSetup(...(await trial(c)));
      return c.json(await testConnection(setup, c.req.raw.signal));
    });
}
