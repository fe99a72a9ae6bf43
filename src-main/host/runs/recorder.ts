import { closeSync, fdatasyncSync, ftruncateSync, openSync, writeSync } from 'node:fs';
import { usedTexts } from '../../../shared/flow/write.ts';
import { phrase, UserError, type Phrase } from '../../../shared/phrase.ts';
import { drive, type DriveOptions, type Outcome } from '../../../shared/runtime/driver.ts';
import { revisionBetween, type History } from '../../../shared/runtime/history.ts';
import { readJournal } from '../../../shared/runtime/journal-read.ts';
import { encodeEntry, haltOf, type Entry, type Header } from '../../../shared/runtime/journal.ts';
import { writeJournal } from '../../../shared/runtime/journal-write.ts';
import type { Snapshot, Step } from '../../../shared/runtime/snapshot.ts';
import { StepError } from '../../../shared/runtime/step-error.ts';
import { privateFolder } from '../folder/inside.ts';
import { writing } from '../folder/system-error.ts';
import { journalName, journalText, newRunId, runPath } from './catalog.ts';
import { replaceFile, sizeOfFile } from './files.ts';

const CHANGED_OUTSIDE = phrase(
  'Another Playgraph has gone on with this run. Open it again from the list of runs.',
  '另一个 Playgraph 已继续了此次运行。请从运行列表中重新打开。',
  '別の Playgraph がこの実行を進めました。実行の一覧から開き直してください。',
);

const BATCH_LINES = 128;
const BATCH_CHARACTERS = 1_000_000;
/** Well short of what can be opened, and of what memory holds: one step's line may itself be large. */
const FULL_MB = 300;

function journalFull(megabytes: number): Phrase {
  return phrase(
    `The run's journal has reached the limit of ${megabytes} MB. If a prompt or a value grows at every turn, keep only its latest entries, as in [-20:], and start a new run.`,
    `运行记录已达到 ${megabytes} MB 的上限。如果提示词或某个值每回合都在变长，请只保留最近的条目（如 [-20:]），再开始新的运行。`,
    `実行記録が上限の ${megabytes} MB に達しました。プロンプトや値が毎ターン長くなるなら、[-20:] のように最新の項目だけを残して、新しく実行してください。`,
  );
}

/** What can't be had again for free is flushed to the disk, so that it outlives a power cut too. */
function isPrecious({ source }: Step): boolean {
  return source === 'model' || source === 'player' || source === 'author';
}

/** One run's journal, on disk and in memory. Whoever writes through it holds the save's lock. */
export class Recorder {
  /** Told each line once it is on the disk. */
  onLine: ((line: string) => void) | undefined;
  private readonly path: string;
  private descriptor: number | undefined;
  private unwritten: string[] = [];
  private unwrittenLength = 0;
  private untold: (() => void)[] = [];

  private constructor(
    dir: string,
    readonly id: string,
    readonly history: History,
    private size: number,
    /** What the file must become before it is added to, when its end is torn. */
    private mended?: string,
  ) {
    this.path = runPath(dir, id, '.jsonl');
  }

  static create(dir: string, header: Header, entries: readonly Entry[] = []): Recorder {
    const { text, history } = writeJournal(header, entries);
    privateFolder(dir, 'runs');
    const recorder = new Recorder(dir, newRunId(), history, Buffer.byteLength(text));
    writing(journalName(recorder.id), () => replaceFile(recorder.path, text));
    return recorder;
  }

  static open(dir: string, id: string): Recorder {
    const size = sizeOfFile(runPath(dir, id, '.jsonl')) ?? 0;
    const text = journalText(dir, id);
    const { history, lines } = readJournal(text, journalName(id));
    const whole = `${lines.join('\n')}\n`;
    return new Recorder(dir, id, history, size, whole === text ? undefined : whole);
  }

  add(entry: Entry): void {
    this.gather(entry);
    this.flush();
  }

  /**
   * Drives the run on from where it stands. Steps that cost nothing are written in batches, and `onStep` hears
   * of each only once it is in the journal.
   */
  async play(
    options: Omit<DriveOptions, 'snapshot' | 'spending' | 'onWait'>,
    fullMb = FULL_MB,
  ): Promise<Outcome> {
    const { history } = this;
    const { onStep, onTry, pauseBefore } = options;
    const isFull = (): boolean => this.size >= fullMb * 1e6;
    try {
      const revision = revisionBetween(history.textsFor(Infinity), usedTexts(options.flow));
      if (revision) this.add(revision);
      let outcome = await drive({
        ...options,
        snapshot: history.head,
        spending: history.spending.copy(),
        pauseBefore: (snapshot) => isFull() || (pauseBefore?.(snapshot) ?? false),
        onWait: () => this.flush(),
        onStep: (step, before, after) => {
          this.gather(step, after);
          if (onStep) this.untold.push(() => onStep(step, before, after));
          if (isPrecious(step)) this.flush(true);
          else if (this.unwritten.length >= BATCH_LINES || this.unwrittenLength >= BATCH_CHARACTERS)
            this.flush();
        },
        onTry: (attempt) => {
          this.add(attempt);
          onTry?.(attempt);
        },
      });
      const { snapshot, status } = outcome;
      if (status === 'paused' && snapshot.at !== null && isFull()) {
        const error = new StepError({ node: snapshot.at, reason: journalFull(fullMb) });
        outcome = { status: 'failed', snapshot, error };
      }
      this.add(haltOf(outcome));
      return outcome;
    } finally {
      this.close();
    }
  }

  /** Writes the gathered lines, and then tells of them. If the disk refuses, the next flush tries them again. */
  flush(durably = false): void {
    const { unwritten, untold } = this;
    if (unwritten.length === 0) return;
    writing(journalName(this.id), () => this.append(`${unwritten.join('\n')}\n`, durably));
    this.unwritten = [];
    this.unwrittenLength = 0;
    this.untold = [];
    for (const line of unwritten) this.onLine?.(line);
    for (const tell of untold) tell();
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private gather(entry: Entry, after?: Snapshot): void {
    const line = encodeEntry(entry, this.history.head);
    this.unwritten.push(line);
    this.unwrittenLength += line.length;
    this.history.add(entry, after);
  }

  private reopen(): number {
    if (sizeOfFile(this.path) !== this.size) throw new UserError(CHANGED_OUTSIDE);
    if (this.mended !== undefined) {
      replaceFile(this.path, this.mended);
      this.size = Buffer.byteLength(this.mended);
      this.mended = undefined;
    }
    return openSync(this.path, 'r+');
  }

  private append(text: string, durably: boolean): void {
    const descriptor = (this.descriptor ??= this.reopen());
    const bytes = Buffer.from(text);
    try {
      for (let done = 0; done < bytes.length;) {
        done += writeSync(descriptor, bytes, done, bytes.length - done, this.size + done);
      }
      if (durably) fdatasyncSync(descriptor);
    } catch (error) {
      // A full disk must not leave half a line for the next one to follow.
      ftruncateSync(descriptor, this.size);
      throw error;
    }
    this.size += bytes.length;
  }
}
