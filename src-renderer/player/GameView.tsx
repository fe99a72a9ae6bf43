import { useMemo, useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import type { Viewer } from '../../shared/games/rules.ts';
import type { ModelSetup } from '../../shared/models/setup.ts';
import { Teller } from '../../shared/runtime/teller.ts';
import { Stage } from '../stage/Stage.tsx';
import { Button, common, Notice, useLanguage, useText } from '../ui/index.ts';
import { text } from './messages.ts';
import type { Session } from './session.ts';

interface Props {
  readonly session: Session;
  readonly model: ModelSetup | undefined;
  readonly onNewGame: () => void;
  readonly onNarrator?: () => void;
}

export function GameView({ session, model, onNewGame, onNarrator }: Props): ReactNode {
  const t = useText();
  const language = useLanguage();
  const [viewer, setViewer] = useState<Viewer>('player');
  const { step, streamed, trouble } = useStore(session.progress);
  const teller = useMemo(
    () => new Teller(session.flow, session.history, { viewer, language }),
    [session, viewer, language],
  );
  const scene = useMemo(() => teller.sceneAt(step, streamed), [teller, step, streamed]);
  return (
    <>
      <Stage
        scene={scene}
        viewer={viewer}
        onViewer={setViewer}
        onBusy={session.setBusy}
        onAnswer={(answer) => session.answer(answer, model)}
        onRestart={onNewGame}
      />
      {trouble && (
        <div className="player-trouble">
          <Notice tone="danger">
            <p>
              <strong>{t(text.stopped)}</strong> {t(trouble)}
            </p>
            <div className="row">
              <Button onClick={() => void session.play(model)}>{t(common.retry)}</Button>
              {onNarrator && <Button onClick={onNarrator}>{t(text.changeNarrator)}</Button>}
            </div>
          </Notice>
        </div>
      )}
    </>
  );
}
