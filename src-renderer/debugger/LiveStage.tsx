import { Clapperboard, Play } from 'lucide-react';
import { useDeferredValue, useEffect, useMemo, type ReactNode } from 'react';
import type { Viewer } from '../../shared/games/rules.ts';
import type { Answer } from '../../shared/runtime/scene.ts';
import { Teller } from '../../shared/runtime/teller.ts';
import { useDraft } from '../app/draft.ts';
import { usePanels } from '../app/panels.ts';
import { EscapeHandover } from '../setup/escape/player.tsx';
import { Stage } from '../stage/Stage.tsx';
import { Button, EmptyState, useLanguage, useText } from '../ui/index.ts';
import { answerAt, play, restart, scrubTo } from './actions.ts';
import { HaltNotice } from './HaltNotice.tsx';
import { words } from './messages.ts';
import { updateRun, useRun, type ShownRun } from './store.ts';
import './debugger.css';

const onAnswer = (answer: Answer): void => void answerAt(useRun.getState().cursor, answer);
const onViewer = (viewer: Viewer): void => updateRun({ viewer });
const onBusy = (busy: boolean): void => updateRun({ busy });

function RunStage({ run }: { readonly run: ShownRun }): ReactNode {
  const flow = useDeferredValue(useDraft((draft) => draft.flow));
  const language = useLanguage();
  const viewer = useRun((state) => state.viewer);
  const snapshot = useRun((state) => state.snapshot);
  const streamed = useRun((state) => (state.cursor === run.history.head.step ? state.streamed : undefined));
  const moving = useRun((state) => state.phase === 'running');
  const teller = useMemo(
    () => new Teller(flow, run.history, { viewer, language }),
    [flow, run, viewer, language],
  );
  const scene = useMemo(() => {
    const told = teller.sceneAt(snapshot?.step ?? 0, streamed);
    // A question that playback only passes through has been answered already.
    return moving ? { ...told, question: undefined } : told;
  }, [teller, snapshot, streamed, moving]);
  useEffect(() => () => onBusy(false), []);
  return (
    <Stage
      scene={scene}
      viewer={viewer}
      onAnswer={onAnswer}
      onRestart={restart}
      onViewer={onViewer}
      onBusy={onBusy}
    />
  );
}

function PastNotice(): ReactNode {
  const t = useText();
  return (
    <div className="stage-past">
      <span className="grow">{t(words.inThePast)}</span>
      <Button size="small" onClick={() => scrubTo(Infinity)}>
        {t(words.backToLatest)}
      </Button>
    </div>
  );
}

/** The stage, fed by the run on show. */
export function LiveStage(): ReactNode {
  const t = useText();
  const run = useRun((state) => state.run);
  const inThePast = useRun(
    (state) => state.phase === 'paused' && state.cursor !== state.run?.history.head.step,
  );
  const held = useRun((state) => state.phase === 'paused' || state.phase === 'stopped');
  const { playMode, dock, dockTab } = usePanels();
  if (!run) {
    return (
      <EmptyState icon={Clapperboard} title={t(words.noRun)} hint={t(words.stageHint)}>
        <Button variant="primary" icon={Play} onClick={play}>
          {t(words.run)}
        </Button>
      </EmptyState>
    );
  }
  return (
    <div className="live-stage">
      {inThePast && <PastNotice />}
      <div className="live-stage-scene">
        <EscapeHandover>
          <RunStage run={run} />
        </EscapeHandover>
      </div>
      <div className="live-stage-foot">
        {(playMode || !dock || dockTab !== 'step') && <HaltNotice />}
        {playMode && held && (
          <Button variant="primary" icon={Play} onClick={play}>
            {t(words.continue)}
          </Button>
        )}
      </div>
    </div>
  );
}
