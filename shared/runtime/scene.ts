import type { Value } from '../python/value.ts';

/** A choice by its index from 0, or typed text. */
export type Answer = { readonly choice: number } | { readonly text: string };

export interface Passage {
  readonly step: number;
  /** `answer` is what the player chose or typed; `event` is told by a game's rules. */
  readonly kind: 'story' | 'answer' | 'event';
  readonly text: string;
  /** Set when the text stands in for a model's. */
  readonly standIn?: 'rehearsal' | 'fallback';
}

export interface Question {
  readonly text: string;
  readonly choices: readonly { readonly label: string; readonly value: Value }[];
  readonly freeText: boolean;
}

/** All that a stage or a terminal is given: only what its viewer may see. */
export interface Scene {
  readonly step: number;
  readonly title: string;
  readonly intro: string;
  readonly status: string;
  /** The latest passages, oldest first. */
  readonly passages: readonly Passage[];
  readonly question?: Question;
  /** Present while a model writes: the readable text so far, empty if the step is hidden. */
  readonly writing?: string;
  /** The game's name and its rules' `stageView`. */
  readonly game?: { readonly name: string; readonly view: unknown };
  readonly rehearsal: boolean;
  readonly finished: boolean;
}
