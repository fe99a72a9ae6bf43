import { useEffect, useState, type ReactNode } from 'react';
import { replay, type Difference } from '../../../shared/runtime/replay.ts';
import { useDraft } from '../../app/draft.ts';
import { showStage } from '../../app/panels.ts';
import { Button, common, Dialog, Notice, toastError, useText } from '../../ui/index.ts';
import { DIFFERENCES, words } from '../messages.ts';
import { send } from '../orders.ts';
import { isStepHidden, useRun, type ShownRun } from '../store.ts';
import { TextDiff } from './TextDiff.tsx';

export function ReplayDialog({
  run,
  onClose,
}: {
  readonly run: ShownRun;
  readonly onClose: () => void;
}): ReactNode {
  const t = useText();
  const viewer = useRun((state) => state.viewer);
  const [result, setResult] = useState<Difference | 'same'>();
  useEffect(() => {
    replay(useDraft.getState().flow, run.history).then(
      (difference) => setResult(difference ?? 'same'),
      toastError,
    );
  }, [run]);
  const difference = result === 'same' ? undefined : result;
  const hidden = difference && isStepHidden({ run, viewer }, difference.step);
  const goLive = async ({ step, what, node, now }: Difference): Promise<void> => {
    // The recorded step before this one still leads where it used to.
    const edit = what === 'route' ? ({ kind: 'edit', at: now === node ? node : null } as const) : undefined;
    showStage();
    if (await send({ from: { kind: 'fork', run: run.id, step: step - 1 }, edit, distance: 'on' })) onClose();
  };
  const footer = (
    <>
      <Button onClick={onClose}>{t(common.close)}</Button>
      {difference && (
        <Button variant="primary" onClick={() => goLive(difference)}>
          {t(words.goLive)}
        </Button>
      )}
    </>
  );
  return (
    <Dialog title={t(words.replayTitle)} size="wide" footer={footer} onClose={onClose}>
      {result === 'same' && <Notice tone="success">{t(words.replaySame(run.history.head.step))}</Notice>}
      {difference && (
        <div className="stack" tabIndex={0}>
          <Notice tone="warning">
            <strong>
              {t(words.divergedAt(difference.step, hidden ? t(words.hiddenStep) : difference.node))}
            </strong>{' '}
            {t(DIFFERENCES[difference.what])}
          </Notice>
          {hidden ? (
            <p className="muted">{t(words.hiddenHint)}</p>
          ) : (
            <TextDiff
              left={{ title: t(words.recorded), text: difference.recorded }}
              right={{ title: t(words.now), text: difference.now }}
            />
          )}
        </div>
      )}
    </Dialog>
  );
}
