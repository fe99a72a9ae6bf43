import { History } from './history.ts';
import { encodeEntry, encodeHeader, type Entry, type Header } from './journal.ts';

/** A whole journal's text, and the history that it holds. */
export function writeJournal(header: Header, entries: readonly Entry[]): { text: string; history: History } {
  const history = new History(header);
  let text = `${encodeHeader(header)}\n`;
  for (const entry of entries) {
    text += `${encodeEntry(entry, history.head)}\n`;
    history.add(entry);
  }
  return { text, history };
}
