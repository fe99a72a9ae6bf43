import type { ReactNode } from 'react';
import type { Usage as Tokens } from '../../shared/models/types.ts';
import { useText } from '../ui/index.ts';
import { words } from './messages.ts';

export function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(1)} s`;
}

interface Props {
  readonly calls?: number;
  readonly usage?: Tokens;
  readonly ms: number;
}

/** What one or several model calls took. */
export function Usage({ calls, usage, ms }: Props): ReactNode {
  const t = useText();
  const parts = [
    calls !== undefined && t(words.calls(calls)),
    usage && t(words.tokens(usage.inputTokens + usage.outputTokens)),
    seconds(ms),
    usage?.cost !== undefined && t(words.cost(Number(usage.cost.toPrecision(3)))),
  ];
  return <span className="run-usage">{parts.filter(Boolean).join(' · ')}</span>;
}
