import { fileKeyStore, type KeyStore } from '../host/models/keys.ts';
import type { ElectronApi } from './api.ts';

/** Keys encrypted by the system. Where that would protect nothing, the plain file, which the dialog owns up to. */
export async function desktopKeyStore(
  { safeStorage }: ElectronApi,
  dir: string,
  platform: string,
): Promise<KeyStore> {
  const plain = fileKeyStore(dir);
  const unprotected = platform === 'linux' && safeStorage.getSelectedStorageBackend() === 'basic_text';
  if (unprotected || !(await safeStorage.isAsyncEncryptionAvailable())) return plain;

  const encrypted = fileKeyStore(dir, 'encrypted-keys.json');
  const set = async (name: string, key: string): Promise<void> => {
    await encrypted.set(name, (await safeStorage.encryptStringAsync(key)).toString('base64'));
    await plain.delete(name);
  };
  return {
    kind: 'system',
    set,
    async get(name) {
      // `set` removes the plain copy, so one that is there was entered later, in a browser tab.
      const [typed, stored] = await Promise.all([plain.get(name), encrypted.get(name)]);
      if (typed !== undefined || stored === undefined) return typed;
      // The Keychain may refuse after an update; the key then counts as missing, and is asked for again.
      const decrypted = await safeStorage
        .decryptStringAsync(Buffer.from(stored, 'base64'))
        .catch(() => undefined);
      if (decrypted?.shouldReEncrypt) await set(name, decrypted.result);
      return decrypted?.result;
    },
    async delete(name) {
      await encrypted.delete(name);
      await plain.delete(name);
    },
  };
}
