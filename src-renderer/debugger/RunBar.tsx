import { Pause, Play, RadioTower, RotateCcw, Square, StepBack, StepForward } from 'lucide-react';
import { type ReactNode } from 'react';
import { showDockTab } from '../app/panels.ts';
import { Button, IconButton, useText } from '../ui/index.ts';
import { pause, play, restart, stepBack, stepForward, stop } from './actions.ts';
import { words } from './messages.ts';
import { StatusBadge } from './StatusBadge.tsx';
import { useStops } from './stops.ts';
import { useRun } from './store.ts';
import { Timeline } from './Timeline.tsx';
import './debugger.css';

function Position(): ReactNode {
  const { count, placeOf } = useStops();
  const position = useRun(({ run, cursor }) => (run ? `${placeOf(cursor)} / ${count}` : ''));
  return <span className="run-position">{position}</span>;
}

export function RunBar(): ReactNode {
  const t = useText();
  const phase = useRun((state) => state.phase);
  const atStart = useRun((state) => state.cursor === 0);
  const serving = useRun((state) => state.bridgeUrl !== undefined);
  const running = phase === 'running';
  const fresh = phase === 'idle' || phase === 'finished';
  return (
    <div className="run-bar" role="group" aria-label={t(words.controls)} data-phase={phase}>
      <Button
        variant="primary"
        className="run-play"
        icon={running ? Pause : Play}
        onClick={running ? pause : play}
      >
        {t(running ? words.pause : fresh ? words.run : words.continue)}
      </Button>
      <IconButton icon={StepBack} label={t(words.stepBack)} disabled={atStart} onClick={stepBack} />
      <IconButton
        icon={StepForward}
        label={t(words.step)}
        disabled={phase === 'finished'}
        onClick={stepForward}
      />
      <IconButton icon={Square} label={t(words.stop)} disabled={phase === 'idle'} onClick={stop} />
      <IconButton icon={RotateCcw} label={t(words.restart)} disabled={phase === 'idle'} onClick={restart} />
      <Timeline />
      <Position />
      <span role="status" className="run-status">
        <StatusBadge status={phase} />
      </span>
      {serving && (
        <Button variant="ghost" size="small" icon={RadioTower} onClick={() => showDockTab('runs')}>
          {t(words.serving)}
        </Button>
      )}
    </div>
  );
}
