import type { LucideIcon } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { classes } from './classes.ts';
import { indexAfterKey } from './keyboard.ts';
import './tabs.css';

export interface Tab<Id extends string> {
  readonly id: Id;
  readonly label: string;
  readonly icon?: LucideIcon;
  readonly badge?: ReactNode;
}

export interface TabsProps<Id extends string> {
  /** The accessible name of the strip. */
  readonly label: string;
  readonly tabs: readonly Tab<Id>[];
  readonly value: Id | undefined;
  readonly onChange: (id: Id) => void;
  /** `segmented` suits a switch between two or three modes. */
  readonly variant?: 'underline' | 'segmented';
  readonly className?: string;
}

/** The strip alone: the caller shows what is under it. */
export function Tabs<Id extends string>({
  label,
  tabs,
  value,
  onChange,
  variant = 'underline',
  className,
}: TabsProps<Id>): ReactNode {
  const current = tabs.findIndex((tab) => tab.id === value);
  const move = (event: KeyboardEvent): void => {
    const index = indexAfterKey(event.key, current, tabs.length, 'x');
    if (index === undefined) return;
    event.preventDefault();
    onChange(tabs[index]!.id);
    (event.currentTarget.children[index] as HTMLElement).focus();
  };
  return (
    <div
      role="tablist"
      aria-label={label}
      className={classes('tabs', className)}
      data-variant={variant}
      onKeyDown={move}
    >
      {tabs.map(({ id, label: text, icon: Icon, badge }, index) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === value}
          tabIndex={index === Math.max(current, 0) ? 0 : -1}
          onClick={() => onChange(id)}
        >
          {Icon && <Icon size={14} aria-hidden />}
          {text}
          {badge}
        </button>
      ))}
    </div>
  );
}
