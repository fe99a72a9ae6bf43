import type { Flow } from '../../../shared/flow/types.ts';
import { phrase, UserError } from '../../../shared/phrase.ts';
import { breakpointAt } from '../../../shared/runtime/breakpoints.ts';
import type { Outcome } from '../../../shared/runtime/driver.ts';
import { newHeader } from '../../../shared/runtime/journal.ts';
import type { Breakpoint, Departure, Order, RunEvent } from '../../../shared/runtime/live.ts';
import type { HostContext } from '../context.ts';
import { describeError } from '../errors.ts';
import { modelFor } from '../models/index.ts';
import { deleteRun, journalText } from './catalog.ts';
import { readOrder } from './order.ts';
import { Recorder } from './recorder.ts';
import { Save } from './save.ts';
import { runSeed, startNode } from './start.ts';

/** With no person in the loop, the editor stops this often and names the cycle. */
const STEPS_AT_A_TIME = 20_000;

const MOVED_ON = phrase(
  'The run has moved on since then.',
  '运行已经继续前进了。',
  '実行はすでに先へ進んでいます。',
);

interface Drive {
  readonly stop: AbortController;
  readonly done: Promise<void>;
  pausing: boolean;
}

/** One game's runs in the editor: the run on show, and the one drive that may be under way. */
export class Session {
  breakpoints: readonly Breakpoint[] = [];
  /** Told each time that a drive ends, and with no outcome when a run goes off show. */
  readonly onHalt = new Set<(recorder: Recorder, outcome: Outcome | undefined) => void>();
  readonly watchers = new Set<(event: RunEvent) => void>();
  private shown: Recorder | undefined;
  private drive: Drive | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly host: HostContext,
    readonly dir: string,
  ) {}

  tell(event: RunEvent): void {
    for (const watcher of this.watchers) watcher(event);
  }

  /** What a page that starts to watch must know. */
  greeting(): RunEvent[] {
    return [this.opening(), { type: 'running', running: this.drive !== undefined }];
  }

  recorderOf(id: string): Recorder {
    return this.shown?.id === id ? this.shown : Recorder.open(this.dir, id);
  }

  /** Sets a run going, and resolves once it has set out. */
  go(flow: Flow, order: Order, recorder?: () => Recorder): Promise<void> {
    return this.inTurn(async () => {
      if (order.from.kind === 'head' && this.drive) throw new UserError(MOVED_ON);
      await this.halt();
      const model = order.distance === 'none' ? undefined : await modelFor(this.host);
      const { edit, reply, answer } = readOrder(order);
      const save = await Save.claim(this.dir);
      let run: Recorder;
      try {
        run = recorder?.() ?? this.depart(flow, order.from);
        this.show(run);
        // A served player's run is no save of the author's.
        if (run.history.header.player === undefined) {
          save.keepForeign(flow, run.history.header.start);
          save.follow(run, model && 'model');
        }
        if (edit) run.add(edit);
      } catch (error) {
        save.release();
        throw error;
      }
      this.breakpoints = order.breakpoints;
      const first = run.history.head.step;
      const stop = new AbortController();
      this.tell({ type: 'running', running: true });
      const playing = run.play({
        flow,
        model,
        unattended: run.history.header.player !== undefined,
        maxSteps: STEPS_AT_A_TIME,
        signal: stop.signal,
        reply: (pending) =>
          pending.snapshot.step === first ? reply(pending, model !== undefined) : undefined,
        answer: (pending) => (pending.snapshot.step === first ? answer : undefined),
        onText: (text) => this.tell({ type: 'text', text }),
        pauseBefore: (snapshot) => {
          if (snapshot.step === first && !order.breakAtFirst) return order.distance === 'none';
          return (
            order.distance !== 'on' || this.drive?.pausing || breakpointAt(flow, snapshot, this.breakpoints)
          );
        },
      });
      this.drive = { stop, pausing: false, done: this.see(playing, run, flow, save) };
    });
  }

  /** Pauses before the next step, so that a reply under way is kept. */
  pause(): void {
    if (this.drive) this.drive.pausing = true;
  }

  /** Ends the drive at once, and takes the run off show when `close` is set. */
  stop(close = false): Promise<void> {
    return this.inTurn(async () => {
      await this.halt();
      if (close) this.show(undefined);
    });
  }

  open(id: string): Promise<void> {
    return this.inTurn(async () => {
      await this.halt();
      this.show(Recorder.open(this.dir, id));
    });
  }

  delete(id: string): Promise<void> {
    return this.inTurn(async () => {
      if (this.shown?.id === id) {
        await this.halt();
        this.show(undefined);
      }
      const save = this.drive ? undefined : await Save.claim(this.dir);
      try {
        deleteRun(this.dir, id);
      } finally {
        save?.release();
      }
    });
  }

  private async see(playing: Promise<Outcome>, run: Recorder, flow: Flow, save: Save): Promise<void> {
    let outcome: Outcome | undefined;
    try {
      outcome = await playing;
      if (run.history.header.player === undefined) save.writeOutputs(flow, outcome.snapshot.outputs);
    } catch (error) {
      this.tell({ type: 'trouble', message: describeError(error) });
    }
    save.release();
    this.drive = undefined;
    this.tell({ type: 'running', running: false });
    for (const listener of this.onHalt) listener(run, outcome);
  }

  private depart(flow: Flow, from: Departure): Recorder {
    if (from.kind === 'new')
      return Recorder.create(
        this.dir,
        newHeader(runSeed(), from.at ?? startNode(flow), { chosenStart: from.at ? true : undefined }),
      );
    const run = this.recorderOf(from.run);
    const { header, head } = run.history;
    // Steps that a full disk held back come first; the page then stands behind, and is told so.
    run.flush();
    if (from.kind === 'head' ? from.step !== head.step : from.step > head.step) throw new UserError(MOVED_ON);
    if (from.kind === 'head') return run;
    const parent = { run: run.id, step: from.step };
    return Recorder.create(
      this.dir,
      newHeader(header.seed, header.start, { parent, chosenStart: header.chosenStart }),
      run.history.prefix(from.step),
    );
  }

  private opening(): RunEvent {
    const id = this.shown?.id;
    return { type: 'open', run: id === undefined ? undefined : { id, journal: journalText(this.dir, id) } };
  }

  private show(recorder: Recorder | undefined): void {
    if (recorder === this.shown) return;
    const left = this.shown;
    left?.close();
    this.shown = recorder;
    if (recorder) recorder.onLine = (line) => this.tell({ type: 'line', line });
    this.tell(this.opening());
    if (left) for (const listener of this.onHalt) listener(left, undefined);
  }

  private async halt(): Promise<void> {
    this.drive?.stop.abort();
    await this.drive?.done;
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }
}
