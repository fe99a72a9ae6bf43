import type { ReactNode } from 'react';
import { Badge, useText, type Tone } from '../ui/index.ts';
import { STATUSES } from './messages.ts';

type Status = keyof typeof STATUSES;

const TONES: Partial<Record<Status, Tone>> = {
  running: 'accent',
  waiting: 'accent',
  finished: 'success',
  failed: 'danger',
  damaged: 'danger',
  budget: 'warning',
  limit: 'warning',
};

export function StatusBadge({ status }: { readonly status: Status }): ReactNode {
  const t = useText();
  return <Badge tone={TONES[status]}>{t(STATUSES[status] ?? STATUSES.damaged)}</Badge>;
}
