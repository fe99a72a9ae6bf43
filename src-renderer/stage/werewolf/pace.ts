import { useEffect, useEffectEvent } from 'react';
import type { VillageView } from '../../../shared/games/werewolf/stage-view.ts';
import { isPass } from './lines.ts';

/** How long the latest event needs to be taken in, in milliseconds. */
function readingTime({ events, time, day }: VillageView): number {
  const last = events.at(-1);
  if (time === 'night') return 1100;
  if (time === 'vote') return 500;
  if (last?.kind === 'morning') return day > 1 ? 2200 : 500;
  if (last?.kind !== 'speech') return 0;
  return isPass(last) ? 160 : 750 + (last.words?.length ?? 0) * 15;
}

/** Holds the run after each thing that the viewer sees happen. Bots would otherwise play a day in a blink. */
export function usePace(view: VillageView, paced: boolean, onBusy?: (busy: boolean) => void): void {
  const delay = paced ? readingTime(view) : 0;
  const tell = useEffectEvent((busy: boolean) => onBusy?.(busy));
  useEffect(() => {
    if (delay === 0) return undefined;
    tell(true);
    const timer = setTimeout(tell, delay, false);
    return () => {
      clearTimeout(timer);
      tell(false);
    };
  }, [delay, view.events.length]);
}
