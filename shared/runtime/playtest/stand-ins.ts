import { isList, type Dict } from '../../python/value.ts';
import { randomFor } from '../../random.ts';
import type { DriveOptions } from '../driver.ts';
import { rehearse } from '../rehearsal.ts';
import { spoil } from './misbehave.ts';

/** The driver's `reply` for a rehearsal that misbehaves, or that draws from `recorded`: a list of replies for each node. */
export function standIns(misbehave = 0, recorded?: Dict): DriveOptions['reply'] {
  if (misbehave === 0 && !recorded) return undefined;
  return (pending) => {
    const { seed, step } = pending.snapshot;
    const pool = recorded?.get(pending.name);
    const drawn = isList(pool) ? pool.at(randomFor(seed, step, 'recorded').below(pool.length)) : undefined;
    const value = drawn === undefined ? rehearse(pending) : drawn;
    const random = randomFor(seed, step, 'misbehave');
    return { value: random.next() < misbehave ? spoil(value, random) : value, source: 'rehearsal' };
  };
}
