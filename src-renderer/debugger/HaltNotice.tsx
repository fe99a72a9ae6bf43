import { useState, type ReactNode } from 'react';
import { findNode } from '../../shared/flow/resolve.ts';
import { describeSecretFailure } from '../../shared/runtime/secrecy.ts';
import { describeFailure, type Failure } from '../../shared/runtime/step-error.ts';
import { useDraft } from '../app/draft.ts';
import { openDialog, setPlayMode } from '../app/panels.ts';
import { reveal } from '../app/selection.ts';
import { Button, common, Notice, useText } from '../ui/index.ts';
import { play, stepForward } from './actions.ts';
import { words } from './messages.ts';
import { ReplyDialog } from './step/ReplyDialog.tsx';
import { updateRun, useRun } from './store.ts';

function retry(): Promise<void> {
  return useRun.getState().freeRunning ? play() : stepForward();
}

function Failed({ failure, step }: { readonly failure: Failure; readonly step: number }): ReactNode {
  const t = useText();
  const secret = useRun((state) => state.secret);
  const history = useRun((state) => state.run?.history);
  const node = useDraft(({ flow }) => findNode(flow, failure.node));
  const [typing, setTyping] = useState(false);
  const show = (): void => {
    setPlayMode(false);
    reveal({ nodeKey: node?.key, field: failure.field, span: failure.span });
  };
  return (
    <Notice tone="danger">
      <p className="run-reason">
        {t(secret && history ? describeSecretFailure(failure, history) : describeFailure(failure))}
      </p>
      <div className="run-actions">
        <Button size="small" onClick={retry}>
          {t(common.retry)}
        </Button>
        {history?.tries.has(step + 1) && (
          <Button size="small" onClick={() => openDialog('models')}>
            {t(words.modelSettings)}
          </Button>
        )}
        {secret && (
          <Button size="small" onClick={() => updateRun({ viewer: 'all' })}>
            {t(words.showSpoilers)}
          </Button>
        )}
        {!secret && node && failure.field && (
          <Button size="small" onClick={show}>
            {t(words.showField)}
          </Button>
        )}
        {!secret && node?.type === 'Chat' && !failure.field && (
          <Button size="small" onClick={() => setTyping(true)}>
            {t(words.typeReply)}
          </Button>
        )}
      </div>
      {typing && <ReplyDialog node={failure.node} after={step} onClose={() => setTyping(false)} />}
    </Notice>
  );
}

/** Why the run stands where it does, when there is something to say, and what can be done about it. */
export function HaltNotice(): ReactNode {
  const t = useText();
  const halt = useRun(({ run, cursor, driving }) =>
    !driving && run?.history.head.step === cursor ? run.history.halt : undefined,
  );
  if (halt?.failure) return <Failed failure={halt.failure} step={halt.step} />;
  if (!halt?.reason) return null;
  return (
    <Notice tone={halt.status === 'paused' ? 'accent' : 'warning'}>
      <p className="run-reason">{t(halt.reason)}</p>
    </Notice>
  );
}
