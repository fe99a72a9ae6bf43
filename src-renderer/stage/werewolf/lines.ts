import type { GameEvent, SpeechEvent } from '../../../shared/games/werewolf/chronicle.ts';
import { meaningOf } from '../../../shared/games/werewolf/meaning.ts';

/** A run of bare Overs and Skips, which share one quiet row. */
export interface Passes {
  readonly kind: 'passes';
  readonly speeches: SpeechEvent[];
}

export function isPass({ text, words }: SpeechEvent): boolean {
  return !words && (text === 'Over' || text === 'Skip');
}

export function rowsOf(events: readonly GameEvent[]): (GameEvent | Passes)[] {
  const rows: (GameEvent | Passes)[] = [];
  for (const event of events) {
    const last = rows.at(-1);
    if (event.kind !== 'speech' || !isPass(event)) rows.push(event);
    else if (
      last?.kind === 'passes' &&
      last.speeches[0]?.phase === event.phase &&
      last.speeches[0].text === event.text
    ) {
      last.speeches.push(event);
    } else rows.push({ kind: 'passes', speeches: [event] });
  }
  return rows;
}

/** A line's address, as AGREE and DISAGREE write it. */
export function addressOf({ phase, day, id }: SpeechEvent): string {
  return `${phase.toUpperCase()} day${day} ID:${id}`;
}

/** The line that an AGREE or DISAGREE answers, if the viewer heard it. */
export function answeredBy(speech: SpeechEvent, events: readonly GameEvent[]): SpeechEvent | undefined {
  const said = meaningOf(speech.text);
  if (speech.referred === undefined || !said || !('talkId' in said)) return undefined;
  return events.find(
    (event): event is SpeechEvent =>
      event.kind === 'speech' &&
      event.day === said.talkDay &&
      event.id === said.talkId &&
      event.phase.toUpperCase() === said.talkType,
  );
}
