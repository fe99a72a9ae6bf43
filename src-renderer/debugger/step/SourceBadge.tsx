import type { ReactNode } from 'react';
import type { Step } from '../../../shared/runtime/snapshot.ts';
import { StandInBadge } from '../../stage/index.ts';
import { Badge, useText } from '../../ui/index.ts';
import { SOURCES } from '../messages.ts';

/** Who gave a reply or an answer. */
export function SourceBadge({ source, model }: Pick<Step, 'source' | 'model'>): ReactNode {
  const t = useText();
  if (source === 'rehearsal' || source === 'fallback') return <StandInBadge kind={source} />;
  return source && <Badge>{model ?? t(SOURCES[source])}</Badge>;
}
