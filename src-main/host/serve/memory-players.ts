import type { Flow, NodeName } from '../../../shared/flow/types.ts';
import type { Value } from '../../../shared/python/value.ts';
import { randomFor } from '../../../shared/random.ts';
import { drive, type DriveOptions } from '../../../shared/runtime/driver.ts';
import { applyEdit, firstSnapshot, type Snapshot } from '../../../shared/runtime/snapshot.ts';
import { Spending } from '../../../shared/runtime/spending.ts';
import type { Played, Players, Turn } from './exchange.ts';

type Driving = Pick<DriveOptions, 'model' | 'scripted' | 'maxSteps' | 'onTry'>;

/** Each player's state in memory, and nothing on the disk. A request that fails changes nothing. */
export class MemoryPlayers implements Players {
  private readonly snapshots = new Map<string, Snapshot>();
  /** One budget covers every player. */
  private readonly spending = new Spending();

  constructor(
    readonly flow: Flow,
    readonly start: NodeName,
    private readonly seed: number,
    private readonly driving: Driving,
  ) {}

  get count(): number {
    return this.snapshots.size;
  }

  snapshotOf(player: string): Snapshot | undefined {
    return this.snapshots.get(player);
  }

  forget(player: string): void {
    this.snapshots.delete(player);
  }

  async play(player: string, { edit, answer }: Turn, signal: AbortSignal): Promise<Played> {
    const seed = player === '' ? this.seed : randomFor(this.seed, 0, player).below(2 ** 31);
    const before = this.snapshots.get(player) ?? firstSnapshot(seed, this.start);
    let output: Value | undefined;
    const outcome = await drive({
      ...this.driving,
      flow: this.flow,
      snapshot: edit ? applyEdit(before, edit) : before,
      spending: this.spending,
      unattended: true,
      signal,
      answer: ({ snapshot }) =>
        answer && snapshot.step === before.step ? { answer, source: 'player' } : undefined,
      onStep: ({ write }) => {
        if (write) output = write.value;
      },
    });
    if (outcome.status === 'finished' || outcome.status === 'waiting')
      this.snapshots.set(player, outcome.snapshot);
    return { outcome, output };
  }
}
