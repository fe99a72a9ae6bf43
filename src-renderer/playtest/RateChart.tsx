import type { ReactNode } from 'react';
import { findNode } from '../../shared/flow/resolve.ts';
import type { Phrase } from '../../shared/phrase.ts';
import {
  changeText,
  differs,
  intervalOf,
  percent,
  type Row,
  shareOf,
} from '../../shared/runtime/playtest/statistics.ts';
import { useDraft } from '../app/draft.ts';
import { Badge, useText } from '../ui/index.ts';
import { ShortList } from './Card.tsx';
import { NodeLink } from './Findings.tsx';
import { words } from './messages.ts';

interface RateChartProps {
  readonly rows: readonly Row[];
  readonly labelOf: (name: string) => Phrase;
}

function Bar({ row: { rate, before }, label }: { readonly row: Row; readonly label: string }): ReactNode {
  const t = useText();
  const isNode = useDraft(({ flow }) => findNode(flow, rate.name) !== undefined);
  const [low, high] = intervalOf(rate);
  const interval = t(words.interval(percent(low), percent(high)));
  const isReal = before !== undefined && differs(before, rate);
  return (
    <li data-name={rate.name}>
      <span className="truncate" title={label}>
        {isNode ? <NodeLink name={rate.name} /> : label}
      </span>
      <span
        className="playtest-track"
        role="img"
        aria-label={interval}
        title={`${t(words.runCount(rate.count))} · ${interval}`}
      >
        <span className="playtest-fill" style={{ width: percent(shareOf(rate)) }} />
        <span className="playtest-interval" style={{ left: percent(low), width: percent(high - low) }} />
        {before && <span className="playtest-before" style={{ width: percent(shareOf(before)) }} />}
      </span>
      <span className="playtest-number">
        {percent(shareOf(rate))}
        {!before && (
          <span className="muted playtest-margin">
            {Math.floor(low * 100)}–{Math.ceil(high * 100)}
          </span>
        )}
      </span>
      {before && (
        <Badge
          tone={isReal ? 'accent' : 'neutral'}
          title={[words.was(percent(shareOf(before))), ...(isReal ? [words.beyondChance] : [])]
            .map(t)
            .join(' · ')}
        >
          {changeText(before, rate)}
        </Badge>
      )}
    </li>
  );
}

/** Shares as bars with their confidence intervals. An earlier playtest is a thin bar below. */
export function RateChart({ rows, labelOf }: RateChartProps): ReactNode {
  const t = useText();
  return (
    <ShortList
      className="playtest-rates"
      first={8}
      items={rows.map((row) => (
        <Bar key={row.rate.name} row={row} label={t(labelOf(row.rate.name))} />
      ))}
    />
  );
}
