import { useEffect, useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { Dialog, indexAfterKey, TextField, useText } from '../ui/index.ts';
import { allCommands, isEnabled, type Command } from './commands.ts';
import { text } from './messages.ts';
import { shortcutLabel, shortcutsOf } from './shortcuts.ts';

function folded(words: string): string {
  return words.normalize('NFKC').toLowerCase().trim();
}

/** Commands whose title holds every word typed, in the interface's language or in English; leading matches first. */
function search(
  commands: readonly Command[],
  query: string,
  titleOf: (command: Command) => string,
): Command[] {
  const wanted = folded(query);
  const leads = (command: Command): number => Number(folded(titleOf(command)).startsWith(wanted));
  return commands
    .filter((command) =>
      wanted.split(/\s+/).every((word) => folded(`${titleOf(command)} ${command.title.en}`).includes(word)),
    )
    .sort((a, b) => leads(b) - leads(a));
}

export function Palette({ onClose }: { readonly onClose: () => void }): ReactNode {
  const t = useText();
  const id = useId();
  const [commands] = useState(() =>
    allCommands().filter((command) => command.id !== 'app.palette' && isEnabled(command)),
  );
  const [query, setQuery] = useState('');
  const [index, setIndex] = useState(0);
  const found = search(commands, query, (command) => t(command.title));
  useEffect(
    () => void document.getElementById(`${id}-${index}`)?.scrollIntoView({ block: 'nearest' }),
    [id, index, query],
  );

  const run = (command: Command): void => {
    // Focus goes back first, since a command may act on it or move it.
    flushSync(onClose);
    void command.run();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const command = found[index];
    if (!command || !['Enter', 'ArrowUp', 'ArrowDown'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Enter') run(command);
    else setIndex(indexAfterKey(event.key, index, found.length, 'y')!);
  };
  return (
    <Dialog title={t(text.palette)} className="palette" onClose={onClose}>
      <TextField
        role="combobox"
        aria-label={t(text.findCommand)}
        placeholder={t(text.findCommand)}
        aria-expanded
        aria-controls={id}
        aria-activedescendant={found[index] && `${id}-${index}`}
        value={query}
        onKeyDown={onKeyDown}
        onChange={(typed) => {
          setQuery(typed);
          setIndex(0);
        }}
      />
      <div
        id={id}
        role="listbox"
        aria-label={t(text.palette)}
        className="palette-list"
        hidden={found.length === 0}
      >
        {found.map((command, at) => (
          <div
            key={command.id}
            id={`${id}-${at}`}
            role="option"
            aria-selected={at === index}
            className="menu-item"
            onPointerMove={() => setIndex(at)}
            onClick={() => run(command)}
          >
            <span className="palette-group">{t(text.groups[command.group])}</span>
            <span className="grow truncate">{t(command.title)}</span>
            {shortcutsOf(command)
              .slice(0, 1)
              .map((keys) => (
                <kbd key={keys} className="shortcut">
                  {shortcutLabel(keys)}
                </kbd>
              ))}
          </div>
        ))}
      </div>
      {found.length === 0 && (
        <p className="muted" role="status">
          {t(text.noCommand)}
        </p>
      )}
    </Dialog>
  );
}
