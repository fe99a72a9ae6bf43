import { useRef, type ReactElement, type ReactNode } from 'react';
import { fold } from '../../../shared/flow/paths.ts';
import { TextField, useText } from '../../ui/index.ts';
import { messages } from './messages.ts';

const MOST_SHOWN = 40;

/** The first items whose name holds the query, and how many more do. */
export function search<Item>(
  items: readonly Item[],
  query: string,
  nameOf: (item: Item) => string,
): { shown: Item[]; hidden: number } {
  const wanted = fold(query.trim());
  const found = items.filter((item) => fold(nameOf(item)).includes(wanted));
  return { shown: found.slice(0, MOST_SHOWN), hidden: Math.max(found.length - MOST_SHOWN, 0) };
}

interface SearchFieldProps {
  readonly query: string;
  onQuery(query: string): void;
  readonly found: number;
  readonly hidden: number;
  /** The results. Down arrow and Enter lead there. */
  readonly children: ReactNode;
}

export function SearchField({ query, onQuery, found, hidden, children }: SearchFieldProps): ReactElement {
  const t = useText();
  const results = useRef<HTMLDivElement>(null);
  return (
    <>
      <TextField
        aria-label={t(messages.search)}
        placeholder={t(messages.search)}
        value={query}
        onChange={onQuery}
        onKeyDown={(event) => {
          if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
          event.preventDefault();
          results.current?.querySelector<HTMLElement>('[tabindex="0"], button')?.focus();
        }}
      />
      <div ref={results} className="inspector-results">
        {found > 0 ? children : <p className="muted">{t(query ? messages.noMatch : messages.noValues)}</p>}
        {hidden > 0 && <p className="field-hint">{t(messages.moreToFind(hidden))}</p>}
      </div>
    </>
  );
}
