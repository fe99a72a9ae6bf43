import { useLayoutEffect } from 'react';
import type { Phrase } from '../../shared/phrase.ts';

export type CommandGroup = 'game' | 'edit' | 'canvas' | 'run' | 'view';

export interface Command {
  readonly id: string;
  readonly title: Phrase;
  readonly group: CommandGroup;
  /**
   * Such as `Mod+Shift+Z`, `F10`, `Delete` or `?`; `Mod` is Cmd on a Mac and Ctrl elsewhere. The first is shown.
   * While typing in a field, only function keys and the `Mod` shortcuts that don't edit text apply.
   */
  readonly shortcut?: string | readonly string[];
  readonly run: () => unknown;
  /** Asked when the key is pressed or the palette opens. */
  readonly enabled?: () => boolean;
  /** Replaces the usual rule on where the shortcut applies. `() => false` lists a key that is handled elsewhere. */
  readonly takesKey?: (event: KeyboardEvent) => boolean;
}

const registered = new Set<readonly Command[]>();

/** Offers commands to the palette, the shortcut sheet and the keyboard while the component is mounted. */
export function useCommands(commands: readonly Command[]): void {
  useLayoutEffect(() => {
    registered.add(commands);
    return () => void registered.delete(commands);
  }, [commands]);
}

export function allCommands(): Command[] {
  return [...registered].flat();
}

export function isEnabled(command: Command): boolean {
  return command.enabled?.() ?? true;
}

export function runCommand(id: string): void {
  const command = allCommands().find((other) => other.id === id);
  if (command && isEnabled(command)) void command.run();
}
