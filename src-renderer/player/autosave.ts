const STORE = 'journals';
/** Some browsers never answer a page that was opened from disk. */
const PATIENCE_MS = 5000;

function settled<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase(): Promise<IDBDatabase> {
  const request = indexedDB.open('playgraph', 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const timeout = new Promise<never>((_, reject) => setTimeout(reject, PATIENCE_MS, new Error('No storage')));
  return Promise.race([settled(request), timeout]);
}

/** A game's latest journal, kept by the browser. A long game outgrows localStorage, so this is IndexedDB. */
export class Autosave {
  private readonly database = openDatabase();

  constructor(private readonly id: string) {}

  async read(): Promise<string | undefined> {
    try {
      const store = (await this.database).transaction(STORE).objectStore(STORE);
      const journal: unknown = await settled(store.get(this.id));
      return typeof journal === 'string' ? journal : undefined;
    } catch {
      return undefined;
    }
  }

  /** Rejects if the browser keeps nothing, as in some private windows, or has no room. */
  async write(journal: string): Promise<void> {
    const transaction = (await this.database).transaction(STORE, 'readwrite');
    transaction.objectStore(STORE).put(journal, this.id);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
