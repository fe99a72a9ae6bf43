import { Check, Puzzle } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useProblems } from '../../inspector/problems/store.ts';
import { Badge, Popover, useText } from '../../ui/index.ts';
import { reveal } from '../selection.ts';
import { words } from './messages.ts';

/** Says whether the game still keeps to ImaGetCha's own format, and if not, where it departs. */
export function FormatBadge(): ReactNode {
  const t = useText();
  const additions = useProblems((problems) => problems.additions);
  const [anchor, setAnchor] = useState<Element>();
  const keeps = additions.length === 0;
  const label = t(keeps ? words.keepsFormat : words.additions);
  const Icon = keeps ? Check : Puzzle;
  const close = (): void => setAnchor(undefined);
  return (
    <>
      <button
        type="button"
        className="format-badge"
        aria-haspopup="dialog"
        aria-expanded={anchor !== undefined}
        onClick={({ currentTarget }) => setAnchor(anchor ? undefined : currentTarget)}
      >
        <Badge tone={keeps ? 'success' : 'accent'}>
          <Icon size={12} aria-hidden />
          {label}
        </Badge>
      </button>
      {anchor && (
        <Popover anchor={anchor} label={label} className="format-details" onClose={close}>
          <p>{t(keeps ? words.keepsFormatWhy : words.additionsWhy)}</p>
          {additions.map(({ node, nodeKey, field }, index) => (
            <button
              key={index}
              type="button"
              className="menu-item"
              onClick={() => {
                close();
                reveal({ nodeKey, field });
              }}
            >
              <span className="grow truncate">{node}</span>
              {field && <code className="muted">{field}</code>}
            </button>
          ))}
        </Popover>
      )}
    </>
  );
}
