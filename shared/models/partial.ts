import { scanReply } from './scan.ts';

const HALF_CHARACTER = /[\ud800-\udbff]$/;

/**
 * The top-level text fields of a reply that is still arriving, as paragraphs. Reasoning is left out.
 * With `keys`, only those are shown, so that what the author hides from the player stays hidden.
 */
export function readableSoFar(text: string, keys?: ReadonlySet<string>): string {
  const texts = scanReply(text).found.findLast((item) => item.firstKey)?.texts;
  if (!texts) return '';
  return [...texts]
    .filter(([key]) => !keys || keys.has(key))
    .map(([, field]) => field.replace(HALF_CHARACTER, ''))
    .filter(Boolean)
    .join('\n\n');
}
