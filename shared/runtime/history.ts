import type { GameTexts } from '../flow/types.ts';
import type { Try } from './ask-model.ts';
import type { Entry, Halt, Header, Revision } from './journal.ts';
import { applyEdit, applyStep, firstSnapshot, type Edit, type Snapshot, type Step } from './snapshot.ts';
import { Spending } from './spending.ts';

/** A snapshot is kept this often, so any other is at most this many recorded writes away. */
const CHECKPOINT_STEPS = 64;

export interface Moment {
  readonly step: Step;
  readonly before: Snapshot;
  readonly after: Snapshot;
}

function file<Item>(groups: Map<number, Item[]>, step: number, item: Item): void {
  const group = groups.get(step);
  if (group) group.push(item);
  else groups.set(step, [item]);
}

/** What changed between two states of a game's files, if anything did. */
export function revisionBetween(before: GameTexts, after: GameTexts): Revision | undefined {
  const changed = [...after].filter(([path, text]) => before.get(path) !== text);
  const removed = [...before.keys()].filter((path) => !after.has(path)).map((path) => [path, null] as const);
  return changed.length + removed.length === 0
    ? undefined
    : { kind: 'flow', files: [...changed, ...removed] };
}

/** A journal in memory. It only applies what was recorded, and never runs a node. */
export class History {
  readonly entries: Entry[] = [];
  /** Step `n` is at index `n - 1`. */
  readonly steps: Step[] = [];
  /** Failed tries, by the step that they were for. */
  readonly tries = new Map<number, Try[]>();
  /** Edits, by the step that they follow. */
  readonly edits = new Map<number, Edit[]>();
  readonly spending = new Spending();
  /** Why the run stands where it does, unless it has gone on since. */
  halt: Halt | undefined;
  head: Snapshot;
  private readonly checkpoints: Snapshot[];
  private readonly revisions: { readonly after: number; readonly texts: GameTexts }[] = [];

  constructor(readonly header: Header) {
    this.head = firstSnapshot(header.seed, header.start);
    this.checkpoints = [this.head];
  }

  /** A caller that has already applied a step may pass the result as `after`. */
  add(entry: Entry, after?: Snapshot): void {
    this.entries.push(entry);
    this.halt = entry.kind === 'halt' ? entry : undefined;
    if (entry.kind === 'step') {
      this.steps.push(entry);
      this.spending.add(entry);
      this.moveHead(after ?? applyStep(this.head, entry));
    } else if (entry.kind === 'edit') {
      file(this.edits, this.head.step, entry);
      this.moveHead(applyEdit(this.head, entry));
    } else if (entry.kind === 'try') {
      file(this.tries, entry.step, entry);
      this.spending.add(entry);
    } else if (entry.kind === 'flow') {
      const texts = new Map(this.textsFor(Infinity));
      for (const [path, text] of entry.files) {
        if (text === null) texts.delete(path);
        else texts.set(path, text);
      }
      this.revisions.push({ after: this.head.step, texts });
    }
  }

  /** The game's files as they were when step `number` ran. */
  textsFor(number: number): GameTexts {
    return this.revisions.findLast(({ after }) => after < number)?.texts ?? new Map();
  }

  /** The state after `count` steps and the edits that followed them. */
  snapshotAt(count: number): Snapshot {
    if (count >= this.head.step) return this.head;
    let snapshot = this.checkpoints[Math.floor(Math.max(count, 0) / CHECKPOINT_STEPS)] ?? this.head;
    for (const step of this.steps.slice(snapshot.step, Math.max(count, 0)))
      snapshot = this.edited(applyStep(snapshot, step));
    return snapshot;
  }

  /** The steps numbered `first` to `last`, each with the state around it. */
  *moments(first: number, last: number): Generator<Moment> {
    let before = this.snapshotAt(first - 1);
    for (const step of this.steps.slice(before.step, Math.max(last, 0))) {
      const after = applyStep(before, step);
      yield { step, before, after };
      before = this.edited(after);
    }
  }

  momentAt(number: number): Moment | undefined {
    const [moment] = this.moments(number, number);
    return moment;
  }

  /** The entries that a fork after `count` steps copies. */
  prefix(count: number): Entry[] {
    const end = this.entries.findIndex(
      (entry) => (entry.kind === 'step' || entry.kind === 'try') && entry.step > count,
    );
    return (end < 0 ? this.entries : this.entries.slice(0, end)).filter((entry) => entry.kind !== 'halt');
  }

  /** The snapshot with the edits that followed its step. */
  edited(snapshot: Snapshot): Snapshot {
    return this.edits.get(snapshot.step)?.reduce(applyEdit, snapshot) ?? snapshot;
  }

  private moveHead(head: Snapshot): void {
    this.head = head;
    if (head.step % CHECKPOINT_STEPS === 0) this.checkpoints[head.step / CHECKPOINT_STEPS] = head;
  }
}
