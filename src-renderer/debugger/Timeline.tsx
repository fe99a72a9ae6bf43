import { useMemo, type ReactNode } from 'react';
import type { Step } from '../../shared/runtime/snapshot.ts';
import { useText } from '../ui/index.ts';
import { scrubTo } from './actions.ts';
import { words } from './messages.ts';
import { useStops } from './stops.ts';
import { isStepHidden, useRun } from './store.ts';

const MOST_TICKS = 160;

export function typeOf({ node }: Pick<Step, 'node'>): string {
  return node.slice(0, node.indexOf('/'));
}

/** A slider over the run, with a tick in each step's colour. A long run shows an even sample of them. */
export function Timeline(): ReactNode {
  const t = useText();
  const run = useRun((state) => state.run);
  const viewer = useRun((state) => state.viewer);
  const { count: length, stepAt, placeOf } = useStops();
  const cursor = placeOf(useRun((state) => state.cursor));
  const ticks = useMemo(() => {
    const count = Math.min(length, MOST_TICKS);
    return Array.from({ length: count }, (_, index) => {
      const step = run?.history.steps[stepAt(Math.floor((index * length) / count) + 1) - 1];
      const type = step && !isStepHidden({ run, viewer }, step.step) ? typeOf(step) : undefined;
      return (
        <i
          key={index}
          data-node-type={type}
          data-retried={(step && run?.history.tries.has(step.step)) || undefined}
        />
      );
    });
  }, [run, length, stepAt, viewer]);
  return (
    <div className="timeline">
      <div className="timeline-ticks" aria-hidden>
        {ticks}
        {length > 0 && <b style={{ left: `${(cursor / length) * 100}%` }} />}
      </div>
      <input
        type="range"
        aria-label={t(words.timeline)}
        aria-valuetext={t(words.position(cursor, length))}
        min={0}
        max={length}
        value={cursor}
        disabled={length === 0}
        onChange={({ target }) => scrubTo(stepAt(target.valueAsNumber))}
      />
    </div>
  );
}
