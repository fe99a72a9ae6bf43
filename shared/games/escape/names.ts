/** What is left of a name when letter case, width, quotes, spacing and an article don't count. */
export function nameKey(name: string): string {
  return wordsOf(name).join('') || name;
}

export function wordsOf(name: string): string[] {
  const words = name
    .normalize('NFKC')
    .toLowerCase()
    .split(/[\s_\-"'`*.,!?。、「」『』【】“”‘’<>[\]]+/u)
    .filter(Boolean);
  return words.length > 1 && ['the', 'a', 'an'].includes(words[0] ?? '') ? words.slice(1) : words;
}

/** Cuts text to a length without splitting a surrogate pair. */
export function clipped(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
