import { createStore } from 'zustand';
import { findNode, startOf } from '../../shared/flow/resolve.ts';
import type { Flow } from '../../shared/flow/types.ts';
import type { ModelSetup } from '../../shared/models/setup.ts';
import { UserError, type Phrase } from '../../shared/phrase.ts';
import { DEFAULT_MAX_STEPS, drive, type Outcome } from '../../shared/runtime/driver.ts';
import { History } from '../../shared/runtime/history.ts';
import { readJournal } from '../../shared/runtime/journal-read.ts';
import { encodeEntry, encodeHeader, newHeader } from '../../shared/runtime/journal.ts';
import type { Answer } from '../../shared/runtime/scene.ts';
import { describeSecretFailure, isSecret } from '../../shared/runtime/secrecy.ts';
import type { Snapshot, Step } from '../../shared/runtime/snapshot.ts';
import { text } from './messages.ts';

export interface Progress {
  readonly step: number;
  /** The model's reply so far, while it writes. */
  readonly streamed?: string;
  /** Why the game can't go on. */
  readonly trouble?: Phrase;
}

const SAVE_EVERY_MS = 2000;

/** One playing of the game: its journal, and the driver that adds to it. */
export class Session {
  readonly progress;
  private running: AbortController | undefined;
  private readonly stageBusy = createStore(() => false);
  private savedAt = 0;

  private constructor(
    readonly flow: Flow,
    readonly history: History,
    private readonly lines: string[],
    private readonly keep: (journal: string) => Promise<void>,
  ) {
    this.progress = createStore<Progress>(() => ({ step: history.head.step }));
  }

  static fresh(flow: Flow, keep: Session['keep']): Session {
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    const header = newHeader(seed, startOf(flow).name ?? '');
    return new Session(flow, new History(header), [encodeHeader(header)], keep);
  }

  /** Throws a `UserError` if the journal is damaged, or belongs to another game. */
  static from(flow: Flow, journal: string, name: string, keep: Session['keep']): Session {
    if (!journal.trimStart().startsWith('{"kind":"run"')) throw new UserError(text.notASave(name));
    const { history, lines } = readJournal(journal, name);
    const unknown = [history.header.start, history.head.at].find(
      (node) => node !== null && !findNode(flow, node),
    );
    if (unknown) throw new UserError(text.otherGame(name, unknown));
    return new Session(flow, history, [...lines], keep);
  }

  get journal(): string {
    return `${this.lines.join('\n')}\n`;
  }

  /** The name of the model that was telling this game, unless it was a rehearsal or is over. */
  get lastModel(): string | undefined {
    const last = this.history.steps.findLast((step) => step.messages);
    return last && last.source !== 'rehearsal' && this.history.head.at !== null
      ? (last.model ?? '')
      : undefined;
  }

  readonly setBusy = (busy: boolean): void => this.stageBusy.setState(busy, true);

  stop(): void {
    this.running?.abort();
    this.running = undefined;
  }

  /** Takes the player's answer, unless the game is still moving: a second tap must not answer the next question. */
  answer(answer: Answer, model: ModelSetup | undefined): void {
    if (!this.running) void this.play(model, answer);
  }

  /** Plays on until the game ends, fails or needs the player. */
  async play(model: ModelSetup | undefined, answer?: Answer): Promise<void> {
    this.stop();
    const { signal } = (this.running = new AbortController());
    const limit = this.history.head.step + DEFAULT_MAX_STEPS;
    const answerAt = this.history.head.step;
    this.progress.setState({ trouble: undefined, streamed: undefined });
    let outcome: Outcome;
    do {
      const shownAt = this.history.head;
      outcome = await drive({
        flow: this.flow,
        snapshot: shownAt,
        model,
        signal,
        maxSteps: limit - shownAt.step,
        answer: ({ snapshot }) =>
          answer && snapshot.step === answerAt ? { answer, source: 'player' } : undefined,
        // Each move of a game is played out on the stage before the next is made.
        pauseBefore: ({ at, games }) =>
          games !== shownAt.games && findNode(this.flow, at ?? '')?.type === 'Game',
        onStep: (step, before, after) => signal.aborted || this.record(step, before, after),
        onTry: (attempt) => signal.aborted || this.history.add(attempt),
        onText: (streamed) =>
          signal.aborted || this.progress.setState({ step: this.history.head.step, streamed }),
      });
      if (outcome.status === 'paused') {
        this.progress.setState({ step: this.history.head.step, streamed: undefined });
        await this.playedOut();
      }
    } while (outcome.status === 'paused' && !signal.aborted);
    // Saved before it is shown, so that a question on the screen is never lost by closing the page.
    const saving = signal.aborted ? undefined : this.save();
    if (this.history.head.step > answerAt) await saving;
    if (signal.aborted) return;
    this.running = undefined;
    this.progress.setState({
      step: this.history.head.step,
      streamed: undefined,
      trouble: this.troubleOf(outcome),
    });
  }

  private troubleOf(outcome: Outcome): Phrase | undefined {
    if (outcome.status !== 'failed') return 'reason' in outcome ? outcome.reason : undefined;
    const { error, snapshot } = outcome;
    return isSecret(snapshot) ? describeSecretFailure(error.failure, this.history) : error.phrase;
  }

  /** Gives the stage its turn to draw, and waits for as long as it then says that it is busy. */
  private async playedOut(): Promise<void> {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    if (!this.stageBusy.getState()) return;
    await new Promise<void>((resolve) => {
      const unsubscribe = this.stageBusy.subscribe(() => {
        unsubscribe();
        resolve();
      });
    });
  }

  private record(step: Step, before: Snapshot, after: Snapshot): void {
    // A player has no use for the prompts, which are most of a journal.
    const slim = { ...step, messages: step.messages && [], reply: undefined };
    this.lines.push(encodeEntry(slim, before));
    this.history.add(slim, after);
    if (step.source === 'model' || Date.now() - this.savedAt > SAVE_EVERY_MS) void this.save();
  }

  private save(): Promise<void> {
    this.savedAt = Date.now();
    return this.keep(this.journal);
  }
}
