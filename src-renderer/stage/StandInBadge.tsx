import { Drama, LifeBuoy } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, useText } from '../ui/index.ts';
import { messages } from './messages.ts';

/** Says that no model wrote this. */
export function StandInBadge({ kind }: { readonly kind: 'rehearsal' | 'fallback' }): ReactNode {
  const t = useText();
  const Icon = kind === 'rehearsal' ? Drama : LifeBuoy;
  return (
    <Badge tone={kind === 'rehearsal' ? 'accent' : 'warning'} title={t(messages[`${kind}Means`])}>
      <Icon size={12} aria-hidden />
      {t(messages[kind])}
    </Badge>
  );
}
