import { Bug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { NodeName } from '../../shared/flow/types.ts';
import type { Finding, Report } from '../../shared/runtime/playtest/report.ts';
import { placeOf } from '../inspector/problems/place.ts';
import { Badge, Button, useText } from '../ui/index.ts';
import { revealNode } from './actions.ts';
import { Card, ShortList } from './Card.tsx';
import { words } from './messages.ts';

export function NodeLink({ name, field }: { readonly name: NodeName; readonly field?: string }): ReactNode {
  const t = useText();
  return (
    <button
      type="button"
      className="playtest-node"
      data-node-type={name.split('/')[0]}
      onClick={() => revealNode(name, field)}
    >
      {placeOf({ node: name, field }, t)}
    </button>
  );
}

interface RowProps {
  readonly finding: Finding;
  readonly change?: 'isNew' | 'gone';
  readonly onDebug?: (finding: Finding) => void;
}

function FindingRow({ finding, change, onDebug }: RowProps): ReactNode {
  const t = useText();
  const { count, node, field, reason, cycle = [], step, seed } = finding;
  return (
    <li data-change={change}>
      <Badge tone={change === 'gone' ? 'success' : finding.cycle ? 'warning' : 'danger'}>
        {t(change === 'gone' ? words.gone : words.runCount(count))}
      </Badge>
      <p className="grow">
        {change === 'isNew' && <Badge tone="accent">{t(words.isNew)}</Badge>}{' '}
        <NodeLink name={node} field={field} />{' '}
        {cycle.length > 0 ? `${t(words.loop)} ${[...cycle, cycle[0]].join(' → ')}` : t(reason)}
      </p>
      {onDebug && (
        <Button size="small" icon={Bug} title={t(words.openHint(seed))} onClick={() => onDebug(finding)}>
          {t(words.openAt(step))}
        </Button>
      )}
    </li>
  );
}

interface FindingsProps extends Pick<RowProps, 'onDebug'> {
  readonly report: Report;
  readonly baseline?: Report;
}

export function Findings({ report, baseline, onDebug }: FindingsProps): ReactNode {
  const t = useText();
  const now = [...report.failures, ...report.loops];
  const before = baseline ? [...baseline.failures, ...baseline.loops] : [];
  const isAmong = (findings: readonly Finding[], { cause }: Finding): boolean =>
    findings.some((other) => other.cause === cause);
  const rows = [
    ...now.map((finding) => (
      <FindingRow
        key={finding.cause}
        finding={finding}
        change={baseline && !isAmong(before, finding) ? 'isNew' : undefined}
        onDebug={onDebug}
      />
    )),
    ...before
      .filter((finding) => !isAmong(now, finding))
      .map((finding) => <FindingRow key={finding.cause} finding={finding} change="gone" />),
  ];
  return (
    rows.length > 0 && (
      <Card title={t(words.failures)} wide>
        <ShortList className="playtest-findings" first={3} items={rows} />
      </Card>
    )
  );
}
