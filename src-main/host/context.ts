import type { KeyStore } from './models/keys.ts';

/** What the host lends to each group of routes. */
export interface HostContext {
  /** The folder of a game that the page has opened. Throws a `UserError` for any other id. */
  folderOf(gameId: string): string;
  readonly settingsDir: string;
  readonly keys: KeyStore;
  /** Registers clean-up for when the host stops. */
  onClose(cleanUp: () => void | Promise<void>): void;
}
