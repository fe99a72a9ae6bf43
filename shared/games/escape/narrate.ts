import type { Phrase } from '../../phrase.ts';
import { languageOf } from './room.ts';
import { endingOf, type Ending, type EscapeState } from './state.ts';
import { WORDING } from './wording.ts';

export function endingPhrase(ending: Ending, turns: number): Phrase {
  return ending === 'escaped' ? WORDING.escaped(turns) : WORDING[ending];
}

/** In the room's language, for its own texts are woven in. */
export function narrate(before: EscapeState | undefined, after: EscapeState): string[] {
  if (after.refused !== undefined) return [after.refused];
  const language = languageOf(after.room);
  const ending = endingOf(after);
  const closing = ending ? [endingPhrase(ending, after.turn)[language]] : [];
  const { last } = after;
  if (!before || !last) return [after.room.intro ?? '', ...closing].filter(Boolean);

  const tried = last.code === undefined ? last.object : `${last.object} (${last.code})`;
  const found = WORDING.finding(tried, last.text)[language];
  return [
    ...(last.utterance === undefined ? [] : [WORDING.said(last.utterance)[language]]),
    last.fallback ? `${found} ${WORDING.fallback[language]}` : found,
    ...last.gained.map((item) => WORDING.gained(item)[language]),
    ...closing,
  ];
}
