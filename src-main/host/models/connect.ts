import type { ProfileView } from '../../../shared/models/profile.ts';
import type { Budget, Endpoint, ModelSetup } from '../../../shared/models/setup.ts';
import { phrase, UserError } from '../../../shared/phrase.ts';
import { keyFromEnvironment } from './environment.ts';
import type { KeyStore } from './keys.ts';
import { keyName } from './settings.ts';

export async function keyFor(profile: ProfileView, keys: KeyStore): Promise<string | undefined> {
  if (!profile.hasStoredKey) return keyFromEnvironment(profile.baseUrl, profile.keyVariable);
  const key = await keys.get(keyName(profile));
  if (key !== undefined) return key;
  const { name } = profile;
  throw new UserError(
    phrase(
      `The key of the profile "${name}" can't be had here: only the desktop app holds it, or the address has changed. Enter it again in the model settings, or name a variable with --api-key-env.`,
      `这里取不到配置“${name}”的密钥：它只保存在桌面应用中，或者地址已更改。请在模型设置中重新输入，或用 --api-key-env 指定环境变量。`,
      `プロファイル「${name}」のキーをここでは使えません。デスクトップアプリだけが持っているか、アドレスが変わっています。モデル設定で入力し直すか、--api-key-env で環境変数を指定してください。`,
    ),
  );
}

export async function createSetup(
  endpoint: Endpoint & { readonly retries: number; readonly budget?: Budget },
  key: string | undefined,
): Promise<ModelSetup> {
  // The SDK is slow to load, and most commands never call a model.
  const { createModel } = await import('../../../shared/models/client.ts');
  const { model: name, retries, budget, prices } = endpoint;
  return { model: createModel(endpoint, key, fetch), name, retries, budget, prices };
}
