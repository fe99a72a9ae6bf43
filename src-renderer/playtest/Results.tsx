import type { ReactNode } from 'react';
import type { Flow } from '../../shared/flow/types.ts';
import { type Report, type RuleResult } from '../../shared/runtime/playtest/report.ts';
import { rowsOf } from '../../shared/runtime/playtest/statistics.ts';
import { useDraft } from '../app/draft.ts';
import { Badge, Notice, useText } from '../ui/index.ts';
import { debugFinding, usageText } from './actions.ts';
import { Card, ShortList } from './Card.tsx';
import { Findings, NodeLink } from './Findings.tsx';
import { Histogram } from './Histogram.tsx';
import { isSide, nameText, numberText, words } from './messages.ts';
import { RateChart } from './RateChart.tsx';

interface ResultsProps {
  readonly report: Report;
  readonly baseline?: Report;
  /** The draft that was tested, if it is known. */
  readonly flow?: Flow;
  readonly isLive: boolean;
}

function Notices({ report: { stopped, shards }, flow }: Pick<ResultsProps, 'report' | 'flow'>): ReactNode {
  const t = useText();
  // Moving a card changes only `meta`, and no run.
  const isStale = useDraft(
    (draft) =>
      flow !== undefined &&
      (draft.flow.nodes !== flow.nodes ||
        draft.flow.files !== flow.files ||
        draft.flow.meta.rules !== flow.meta.rules),
  );
  const notices = [
    stopped && words.stops[stopped],
    shards && words.someShards(shards.have.length, shards.of),
    isStale ? words.stale : undefined,
  ];
  const text = notices.flatMap((notice) => (notice ? t(notice) : [])).join(' ');
  return (
    text && (
      <div className="playtest-wide">
        <Notice tone={stopped ? 'warning' : 'neutral'}>{text}</Notice>
      </div>
    )
  );
}

function RuleRow({ expression, when, checked, broken }: RuleResult): ReactNode {
  const t = useText();
  const tone = broken > 0 ? 'danger' : checked > 0 ? 'success' : 'warning';
  const verdict = {
    danger: words.brokenIn(numberText(broken)),
    success: words.held,
    warning: words.neverChecked,
  }[tone];
  return (
    <li className="row">
      <code className="grow truncate" title={`${t(words.when[when])}: ${expression}`}>
        {expression}
      </code>
      <Badge tone={tone} title={checked === 0 ? t(words.neverCheckedHint) : undefined}>
        {t(verdict)}
      </Badge>
    </li>
  );
}

export function Results({ report, baseline, flow, isLive }: ResultsProps): ReactNode {
  const t = useText();
  const { runs, nodes, unreached, rules, settings, usage } = report;
  const [outcomes = [], endings = [], rates = []] = (['outcomes', 'endings', 'rates'] as const).map((group) =>
    rowsOf(group, report, baseline),
  );
  const hasSides = endings.some(({ rate }) => isSide(rate.name));
  const spreads = report.spreads.filter(({ total }) => total > 0);
  const coverage = t(words.nodesRan(nodes.length - unreached.length, nodes.length));
  return (
    <div
      className="playtest-results"
      role="group"
      aria-label={t(words.results)}
      aria-busy={isLive}
      tabIndex={0}
    >
      <Notices report={report} flow={flow} />
      <Findings
        report={report}
        baseline={baseline}
        onDebug={isLive ? undefined : (finding) => void debugFinding(finding, report, flow)}
      />
      <Card
        title={t(words.outcomes)}
        note={`${t(words.runCount(runs))} · ${settings.model ?? t(words.rehearsal)}`}
      >
        <RateChart rows={outcomes} labelOf={nameText} />
        <p className="muted">{coverage}</p>
        {settings.model && (
          <p className="muted">
            {t(usageText({ ...usage, tokens: usage.inputTokens + usage.outputTokens }))}
          </p>
        )}
      </Card>
      {endings.length > 0 && (
        <Card title={t(hasSides ? words.sides : words.endings)} note={t(words.intervalNote)}>
          <RateChart rows={endings} labelOf={(name) => nameText(name, true)} />
        </Card>
      )}
      {rates.length > 0 && (
        <Card title={t(hasSides ? words.roles : words.rates)} note={t(words.intervalNote)}>
          <RateChart rows={rates} labelOf={nameText} />
        </Card>
      )}
      {spreads.map((spread) => (
        <Card
          key={spread.name}
          title={t(nameText(spread.name))}
          note={spread.name === 'tokens' && !settings.model ? t(words.estimated) : undefined}
        >
          <Histogram spread={spread} before={baseline?.spreads.find(({ name }) => name === spread.name)} />
        </Card>
      ))}
      {unreached.length > 0 && (
        <Card title={t(words.neverRan)} note={String(unreached.length)}>
          <ShortList
            className="playtest-nodes"
            first={12}
            items={unreached.map((name) => (
              <li key={name}>
                <NodeLink name={name} />
              </li>
            ))}
          />
        </Card>
      )}
      {rules.length > 0 && (
        <Card title={t(words.rules)}>
          <ShortList
            className="playtest-rule-results"
            first={6}
            items={rules.map((rule, index) => (
              <RuleRow key={index} {...rule} />
            ))}
          />
        </Card>
      )}
    </div>
  );
}
