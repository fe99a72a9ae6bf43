import type { Flow, NodeName } from '../../../shared/flow/types.ts';
import type { Outcome } from '../../../shared/runtime/driver.ts';
import { encodeEdit, newHeader } from '../../../shared/runtime/journal.ts';
import type { Snapshot } from '../../../shared/runtime/snapshot.ts';
import { Recorder } from '../runs/recorder.ts';
import type { Session } from '../runs/session.ts';
import { runSeed, startNode } from '../runs/start.ts';
import { servable, type Played, type Players, type Turn } from './exchange.ts';
import { keepAddress, keptAddress } from './kept-address.ts';
import { LOOPBACK, newToken, startBridge, type Bridge } from './server.ts';

/** Each player has a run in the debugger, and requests take turns there. A breakpoint holds the response. */
class DebuggedPlayers implements Players {
  private readonly runs = new Map<string, Recorder>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly session: Session,
    public flow: Flow,
  ) {}

  get start(): NodeName {
    return startNode(this.flow);
  }

  get count(): number {
    return this.runs.size;
  }

  /** A run that a failure or Stop left somewhere starts afresh; only one that asked is waiting. */
  snapshotOf(player: string): Snapshot | undefined {
    const history = this.runs.get(player)?.history;
    return history && (history.halt?.status === 'waiting' ? history.head : { ...history.head, at: null });
  }

  forget(player: string): void {
    this.runs.delete(player);
  }

  play(player: string, turn: Turn, signal: AbortSignal): Promise<Played> {
    const played = this.queue.then(() => (signal.aborted ? {} : this.playNow(player, turn, signal)));
    this.queue = played.catch(() => {});
    return played;
  }

  private async playNow(player: string, { edit, answer }: Turn, signal: AbortSignal): Promise<Played> {
    const { session } = this;
    const firstStep = this.runs.get(player)?.history.head.step ?? 0;
    let run: Recorder | undefined;
    const ownRun = (): Recorder => {
      run =
        this.runs.get(player) ?? Recorder.create(session.dir, newHeader(runSeed(), this.start, { player }));
      this.runs.set(player, run);
      return run;
    };
    let settle: (outcome?: Outcome) => void = () => {};
    const ended = new Promise<Outcome | undefined>((resolve) => (settle = resolve));
    const listener = (halted: Recorder, outcome: Outcome | undefined): void => {
      if (halted === run && outcome?.status !== 'paused') settle(outcome);
    };
    session.onHalt.add(listener);
    signal.addEventListener('abort', () => settle());
    try {
      const { breakpoints } = session;
      const turn = { edit: edit && encodeEdit(edit), answer, breakAtFirst: edit !== undefined };
      await session.go(this.flow, { from: { kind: 'new' }, distance: 'on', breakpoints, ...turn }, ownRun);
      const outcome = await ended;
      return {
        outcome,
        output: run?.history.steps.slice(firstStep).findLast((step) => step.write)?.write?.value,
      };
    } finally {
      session.onHalt.delete(listener);
    }
  }
}

/** `serve`, started from the editor, on the draft as it is edited. */
export class EditorBridge {
  private serving: { players: DebuggedPlayers; bridge: Promise<Bridge> } | undefined;
  url: string | undefined;

  constructor(
    private readonly session: Session,
    private readonly settingsDir: string,
  ) {}

  /** Starts to serve, or hands a running bridge the latest draft. */
  async serve(flow: Flow): Promise<void> {
    if (this.serving) {
      this.serving.players.flow = servable(flow);
      return;
    }
    const players = new DebuggedPlayers(this.session, servable(flow));
    const kept = keptAddress(this.settingsDir, this.session.dir);
    const address = { host: LOOPBACK, port: 0, token: newToken(), ...kept };
    // Something else may have taken the port since; the page shows the new URL.
    const starting = startBridge(players, address).catch(() => startBridge(players, { ...address, port: 0 }));
    this.serving = { players, bridge: starting };
    const bridge = await starting;
    this.announce(bridge.url);
    if (!kept) keepAddress(this.settingsDir, this.session.dir, bridge.address);
  }

  async stop(): Promise<void> {
    const { serving } = this;
    this.serving = undefined;
    await (await serving?.bridge)?.close();
    this.announce(undefined);
  }

  private announce(url: string | undefined): void {
    this.url = url;
    this.session.tell({ type: 'serving', url });
  }
}
