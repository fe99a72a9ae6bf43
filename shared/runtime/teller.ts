import type { Flow } from '../flow/types.ts';
import { rulesOf } from '../games/index.ts';
import type { History } from './history.ts';
import { passagesOf, questionOf, statusOf, waitingAt, writingOf, type Audience } from './present.ts';
import type { Passage, Scene } from './scene.ts';
import { mustHide } from './secrecy.ts';
import { latestGame } from './snapshot.ts';

/** A scene looks this far back, so that a long run costs no more to show than a short one. */
const SCENE_STEPS = 1500;
const SCENE_PASSAGES = 300;
const STEPS_AT_A_TIME = 64;

/** Makes the scenes of one run for one audience, and remembers each step's passages. */
export class Teller {
  private readonly told = new Map<number, Passage[]>();

  constructor(
    readonly flow: Flow,
    readonly history: History,
    readonly audience: Audience,
  ) {}

  /** The scene after `count` steps. Pass `streamed` while a model writes the next one. */
  sceneAt(count: number, streamed?: string): Scene {
    const { flow, history } = this;
    const { viewer } = this.audience;
    const snapshot = history.snapshotAt(count);
    const game = latestGame(snapshot);
    const waiting = mustHide(snapshot, viewer) ? undefined : waitingAt(flow, snapshot);
    const recent = history.steps.slice(Math.max(0, snapshot.step - SCENE_STEPS), snapshot.step);
    return {
      step: snapshot.step,
      title: flow.meta.title ?? '',
      intro: flow.meta.intro ?? '',
      status: statusOf(flow, snapshot, viewer),
      passages: this.passages(snapshot.step - recent.length + 1, snapshot.step),
      question: waiting && questionOf(waiting),
      writing: streamed === undefined ? undefined : writingOf(flow, snapshot, streamed, viewer),
      game: game && { name: game.name, view: rulesOf(game.name).stageView(game.state, viewer) },
      rehearsal: recent.findLast((step) => step.messages)?.source === 'rehearsal',
      finished: snapshot.at === null,
    };
  }

  private passages(first: number, last: number): Passage[] {
    const passages: Passage[] = [];
    for (let number = last; number >= first && passages.length < SCENE_PASSAGES; number--) {
      if (!this.told.has(number)) this.tell(Math.max(first, number - STEPS_AT_A_TIME + 1), number);
      passages.push(...(this.told.get(number) ?? []).toReversed());
    }
    return passages.reverse();
  }

  private tell(first: number, last: number): void {
    for (const moment of this.history.moments(first, last)) {
      const number = moment.step.step;
      if (!this.told.has(number)) this.told.set(number, passagesOf(this.flow, moment, this.audience));
    }
  }
}
