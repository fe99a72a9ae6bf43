import { Footprints } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Button, EmptyState, useText } from '../ui/index.ts';
import { HaltNotice } from './HaltNotice.tsx';
import { words } from './messages.ts';
import { StepDetail } from './step/StepDetail.tsx';
import { StepList } from './step/StepList.tsx';
import { Tries } from './step/Tries.tsx';
import { isStepHidden, updateRun, useRun, type ShownRun } from './store.ts';
import { Usage } from './Usage.tsx';

/** The step that the run is trying to take: its failed tries so far, and the reply as it streams. */
function UnderWay({ run }: { readonly run: ShownRun }): ReactNode {
  const { cursor, secret, streamed } = useRun();
  if (cursor !== run.history.head.step || secret) return null;
  return (
    <>
      <Tries tries={run.history.tries.get(cursor + 1)} />
      {streamed && <pre className="run-text">{streamed}</pre>}
    </>
  );
}

function Current({ run }: { readonly run: ShownRun }): ReactNode {
  const t = useText();
  const cursor = useRun((state) => state.cursor);
  const hidden = useRun((state) => isStepHidden(state, state.cursor));
  const moment = useMemo(() => (cursor === 0 ? undefined : run.history.momentAt(cursor)), [run, cursor]);
  if (!moment) return <p className="muted">{t(words.notBegun)}</p>;
  if (!hidden) return <StepDetail history={run.history} moment={moment} />;
  return (
    <EmptyState title={t(words.hiddenStep)} hint={t(words.hiddenHint)}>
      <Button onClick={() => updateRun({ viewer: 'all' })}>{t(words.showSpoilers)}</Button>
    </EmptyState>
  );
}

function Total({ run }: { readonly run: ShownRun }): ReactNode {
  const calls = useRun(() => run.history.spending.calls);
  const { spending } = run.history;
  return (
    calls > 0 && (
      <div className="step-total">
        <Usage calls={calls} usage={spending} ms={spending.ms} />
      </div>
    )
  );
}

export function StepPanel(): ReactNode {
  const t = useText();
  const run = useRun((state) => state.run);
  if (!run) return <EmptyState icon={Footprints} title={t(words.noRun)} hint={t(words.stepHint)} />;
  return (
    <div className="step-panel">
      <div className="step-side">
        <StepList run={run} />
        <Total run={run} />
      </div>
      <div className="step-main" tabIndex={0}>
        <HaltNotice />
        <UnderWay run={run} />
        <Current run={run} />
      </div>
    </div>
  );
}
