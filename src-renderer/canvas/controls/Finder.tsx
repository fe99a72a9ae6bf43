import { useEffect, useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Point } from '../../../shared/flow/types.ts';
import { indexAfterKey, Popover, TextField, useText } from '../../ui/index.ts';
import { text } from '../messages.ts';
import { closePopup } from './popups.ts';

export interface Finding {
  readonly key: string;
  readonly icon: ReactNode;
  readonly title: ReactNode;
  readonly detail?: ReactNode;
  readonly badge?: ReactNode;
  readonly choose: () => void;
}

interface FinderProps {
  readonly anchor: Point;
  readonly label: string;
  readonly placeholder: string;
  readonly centred?: boolean;
  readonly find: (query: string) => readonly Finding[];
}

const MOST_SHOWN = 50;

/** A list that narrows as one types. */
export function Finder({ anchor, label, placeholder, centred, find }: FinderProps): ReactNode {
  const t = useText();
  const id = useId();
  const [{ query, current }, setState] = useState({ query: '', current: 0 });
  const found = find(query);
  const shown = found.slice(0, MOST_SHOWN);
  useEffect(() => {
    document.getElementById(`${id}-${current}`)?.scrollIntoView({ block: 'nearest' });
  }, [id, current]);

  const choose = (finding: Finding | undefined): void => {
    if (!finding) return;
    closePopup();
    finding.choose();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') choose(shown[current]);
    else if (event.key === 'Tab') closePopup();
    else if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      setState({ query, current: indexAfterKey(event.key, current, shown.length, 'y') || 0 });
    } else return;
    event.preventDefault();
  };

  return (
    <Popover
      anchor={anchor}
      label={label}
      placement={centred ? 'bottom' : 'bottom-start'}
      className="canvas-finder"
      onClose={closePopup}
    >
      <TextField
        role="combobox"
        aria-label={label}
        aria-expanded={shown.length > 0}
        aria-controls={id}
        aria-activedescendant={shown[current] && `${id}-${current}`}
        placeholder={placeholder}
        value={query}
        onChange={(typed) => setState({ query: typed, current: 0 })}
        onKeyDown={onKeyDown}
      />
      <div id={id} role="listbox" aria-label={label} hidden={shown.length === 0}>
        {shown.map((finding, index) => (
          <div
            key={finding.key}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === current}
            className="menu-item"
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => choose(finding)}
          >
            {finding.icon}
            <span className="grow">
              <span className="canvas-finding-title truncate">{finding.title}</span>
              {finding.detail && <span className="canvas-finding-detail">{finding.detail}</span>}
            </span>
            {finding.badge}
          </div>
        ))}
      </div>
      <p role="status" className="muted">
        {found.length === 0 && t(text.nothingFound)}
        {found.length > shown.length && t(text.moreFound(found.length - shown.length))}
      </p>
    </Popover>
  );
}
