import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight, Pause, Play } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import type { Viewer } from '../../../shared/games/rules.ts';
import type { Frame } from '../../../shared/games/werewolf/log/frames.ts';
import { eyesOf, villageView } from '../../../shared/games/werewolf/stage-view.ts';
import { ViewerSwitch } from '../../stage/werewolf/ViewerSwitch.tsx';
import { VillageScreen } from '../../stage/werewolf/VillageScreen.tsx';
import { IconButton, useText } from '../../ui/index.ts';
import { messages } from './messages.ts';

const FRAME_MS = { pass: 120, other: 650 };

/** Steps through a log's frames, of which there is at least one, on the game's own stage. */
export function LogPlayer({ frames }: { readonly frames: readonly Frame[] }): ReactNode {
  const t = useText();
  const [at, setAt] = useState(0);
  const [viewer, setViewer] = useState<Viewer>('all');
  const [wantsToPlay, setPlaying] = useState(false);
  const last = frames.length - 1;
  const playing = wantsToPlay && at < last;
  const { table, line } = frames[at] as Frame;
  const view = useMemo(() => villageView(table, eyesOf(table, viewer, false)), [table, viewer]);
  useEffect(() => {
    if (!playing) return undefined;
    const timer = setTimeout(setAt, line.text.endsWith(',Over') ? FRAME_MS.pass : FRAME_MS.other, at + 1);
    return () => clearTimeout(timer);
  }, [playing, at, line]);

  const go = (index: number): void => {
    setPlaying(false);
    setAt(Math.max(0, Math.min(last, index)));
  };
  const morningOf = (day: number): number => {
    const index = frames.findIndex(({ table: { match } }) => match.past.length >= day);
    return index < 0 ? last : index;
  };
  const toggle = (): void => {
    if (at === last) setAt(0);
    setPlaying(!playing);
  };
  return (
    <VillageScreen view={view} tools={<ViewerSwitch view={view} viewer={viewer} onViewer={setViewer} />}>
      <div className="row log-controls">
        <IconButton
          icon={ChevronsLeft}
          label={t(messages.previousDay)}
          onClick={() => go(morningOf(at === morningOf(view.day) ? view.day - 1 : view.day))}
        />
        <IconButton icon={ChevronLeft} label={t(messages.back)} onClick={() => go(at - 1)} />
        <IconButton
          icon={playing ? Pause : Play}
          label={t(playing ? messages.pause : messages.play)}
          onClick={toggle}
        />
        <IconButton icon={ChevronRight} label={t(messages.forward)} onClick={() => go(at + 1)} />
        <IconButton
          icon={ChevronsRight}
          label={t(messages.nextDay)}
          onClick={() => go(morningOf(view.day + 1))}
        />
        <input
          type="range"
          className="grow"
          aria-label={t(messages.position)}
          min={0}
          max={last}
          value={at}
          onChange={({ target }) => go(target.valueAsNumber)}
        />
      </div>
      <p className="muted truncate">
        {t(messages.lineNumber(line.number))}
        {viewer === 'all' && <code>: {line.text}</code>}
      </p>
    </VillageScreen>
  );
}
