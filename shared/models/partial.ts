import { scanReply } from './scan.ts';

const HALF_CHARACTER = /[\ud800-\udbff]$/;

/**
 * The top-level text fields of a reply that is still arriving, as paragraphs. Reasoning is left out.
 * With `fields`, only those are shown, so that what the author hides from the player stays hidden.
 */
export function readableSoFar(text: string, fields?: readonly string[]): string {
  const texts = scanReply(text).found.findLast((item) => item.firstKey)?.texts;
  if (!texts) return '';
  return (fields ?? [...texts.keys()])
    .map((field) => texts.get(field)?.replace(HALF_CHARACTER, ''))
    .filter(Boolean)
    .join('\n\n');
}
