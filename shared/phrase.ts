export const LANGUAGES = ['en', 'zh', 'ja'] as const;
export type Language = (typeof LANGUAGES)[number];

/** One message in every language of the interface. The command line prints `en`. */
export type Phrase = Readonly<Record<Language, string>>;

export function phrase(en: string, zh: string, ja: string): Phrase {
  return { en, zh, ja };
}

/** Text that has no translation, such as a server's own message. */
export function verbatim(text: string): Phrase {
  return phrase(text, text, text);
}

export function joinPhrases(parts: readonly (Phrase | undefined)[], separator = ' '): Phrase {
  const join = (language: Language): string =>
    parts.flatMap((part) => part?.[language] ?? []).join(separator);
  return phrase(join('en'), join('zh'), join('ja'));
}

/** A fault that the user can mend. It is shown as its message, never with a stack trace. */
export class UserError extends Error {
  constructor(readonly phrase: Phrase) {
    super(phrase.en);
  }
}
