import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState, useText } from '../ui/index.ts';
import { words } from './messages.ts';
import { Results } from './Results.tsx';
import { reportOf, resultOf, useLab } from './store.ts';
import { Toolbar } from './Toolbar.tsx';
import './playtest.css';

export function PlaytestPanel(): ReactNode {
  const t = useText();
  const lab = useLab();
  const report = reportOf(lab);
  const isLive = lab.running?.soFar !== undefined;
  return (
    <div className="playtest">
      <Toolbar />
      {report ? (
        <Results
          report={report}
          flow={isLive ? undefined : resultOf(lab, lab.shownId)?.flow}
          baseline={
            isLive || lab.baselineId === lab.shownId ? undefined : resultOf(lab, lab.baselineId)?.report
          }
          isLive={isLive}
        />
      ) : (
        <EmptyState icon={FlaskConical} title={t(words.emptyTitle)} hint={t(words.emptyHint)} />
      )}
    </div>
  );
}
