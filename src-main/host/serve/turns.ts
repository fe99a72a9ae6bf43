import { refusal, type Players, type Reply } from './exchange.ts';

const MAX_PLAYERS = 1000;
const MAX_QUEUED = 64;

/** Lets each player's requests in one at a time. */
export class Turns {
  private readonly queues = new Map<string, { last: Promise<unknown>; length: number }>();

  constructor(private readonly players: Players) {}

  async take(player: string, work: () => Promise<Reply>): Promise<Reply> {
    const queue = this.queues.get(player) ?? { last: Promise.resolve(), length: 0 };
    if (queue.length >= MAX_QUEUED)
      return refusal(429, `This player already has ${MAX_QUEUED} requests waiting.`);
    if (queue.length === 0 && !this.players.snapshotOf(player) && this.isFull())
      return refusal(429, `The bridge keeps at most ${MAX_PLAYERS} players. DELETE one that has finished.`);
    const result = queue.last.then(work);
    this.queues.set(player, Object.assign(queue, { last: result.catch(() => {}), length: queue.length + 1 }));
    try {
      return await result;
    } finally {
      if (--queue.length === 0) this.queues.delete(player);
    }
  }

  private isFull(): boolean {
    const arriving = [...this.queues.keys()].filter((name) => !this.players.snapshotOf(name));
    return this.players.count + arriving.length >= MAX_PLAYERS;
  }
}
