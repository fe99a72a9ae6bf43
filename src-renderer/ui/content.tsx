import { ChevronRight, CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { classes } from './classes.ts';
import './content.css';

export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger';

export function Badge({
  tone = 'neutral',
  className,
  ...rest
}: ComponentProps<'span'> & { readonly tone?: Tone }): ReactNode {
  return <span className={classes('badge', className)} data-tone={tone} {...rest} />;
}

const NOTICE_ICONS = {
  neutral: Info,
  accent: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

/** A message that stays in place, in a tinted box. */
export function Notice({
  tone = 'neutral',
  children,
}: {
  readonly tone?: Tone;
  readonly children: ReactNode;
}): ReactNode {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon size={15} aria-hidden />
      <div className="grow">{children}</div>
    </div>
  );
}

export interface EmptyStateProps {
  readonly icon?: LucideIcon;
  readonly title: string;
  readonly hint?: ReactNode;
  /** Buttons for what to do next. */
  readonly children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, hint, children }: EmptyStateProps): ReactNode {
  return (
    <div className="empty-state">
      {Icon && <Icon size={24} strokeWidth={1.5} aria-hidden />}
      <p className="empty-state-title">{title}</p>
      {hint && <p>{hint}</p>}
      {children && <div className="row">{children}</div>}
    </div>
  );
}

export interface SectionProps {
  readonly title: string;
  readonly actions?: ReactNode;
  /** Makes the section foldable, and says how it starts. */
  readonly fold?: 'open' | 'closed';
  readonly children: ReactNode;
}

/** A titled group of fields, ruled off from the next. */
export function Section({ title, actions, fold, children }: SectionProps): ReactNode {
  const [open, setOpen] = useState(fold !== 'closed');
  return (
    <section className="section">
      <div className="section-head">
        <h3 className="grow">
          {fold ? (
            <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
              <ChevronRight size={14} aria-hidden />
              {title}
            </button>
          ) : (
            title
          )}
        </h3>
        {actions}
      </div>
      {open && <div className="stack">{children}</div>}
    </section>
  );
}
