// What the editor's page and its host say to each other about games, folders and preferences.
import type { Problem } from '../flow/types.ts';
import type { Language, Phrase } from '../phrase.ts';

export interface Preferences {
  readonly language: Language | 'system';
  readonly theme: 'light' | 'dark' | 'system';
  /** Panel sizes in pixels, once the user has dragged them. */
  readonly stageWidth?: number;
  readonly inspectorWidth?: number;
  readonly dockHeight?: number;
}

export interface Folder {
  readonly name: string;
  readonly dir: string;
}

export interface Session {
  readonly version: string;
  readonly preferences: Preferences;
  readonly recent: readonly Folder[];
  /** Where new games go unless the user says otherwise. */
  readonly gamesDir: string;
  /** The folder that the editor was started on. */
  readonly start?: string;
  /** Why the preferences are the defaults. */
  readonly warning?: Phrase;
}

export interface OpenGame extends Folder {
  /** How the host knows the folder. */
  readonly id: string;
}

export interface GameFiles {
  readonly texts: readonly [path: string, text: string][];
  readonly unreadable: readonly [path: string, problem: Problem][];
}

/** One file's unsaved text and what it was made from. Null stands for no file. */
export interface Change {
  readonly path: string;
  readonly before: string | null;
  readonly after: string | null;
}

export interface RecoveryDraft {
  readonly id: string;
  readonly time: number;
  readonly changes: readonly Change[];
}

export type Opened =
  | { readonly choices: readonly Folder[] }
  | {
      readonly game: OpenGame;
      readonly files: GameFiles;
      readonly draft?: RecoveryDraft;
      readonly warning?: Phrase;
    };

/** `files` is there when the folder may have changed since the revision that the page named. */
export interface Polled {
  readonly revision: string;
  readonly files?: GameFiles;
}

export interface Listing {
  readonly dir: string;
  readonly parent?: string;
  readonly folders: readonly (Folder & { readonly game: boolean })[];
  /** Set when there were too many folders to list them all. */
  readonly partial: boolean;
}
