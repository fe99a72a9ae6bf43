import type { ReactNode } from 'react';
import './prose.css';

/** A game need not be in the interface's language, and glyphs and line breaks follow the text's own. */
export function languageOf(text: string): string | undefined {
  if (/[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(text)) return 'ja';
  if (/\p{Script=Hangul}/u.test(text)) return 'ko';
  if (!/\p{Script=Han}/u.test(text)) return undefined;
  // Han characters alone could be either language, so whatever surrounds a short text decides.
  return text.length > 24 || /[，；]/.test(text) ? 'zh-Hans' : undefined;
}

/** Text as paragraphs. A paragraph of one line that starts with `# ` is a heading; all else stays as written. */
export function Prose({ text }: { readonly text: string }): ReactNode {
  return (
    <div className="prose" lang={languageOf(text)}>
      {text
        .trim()
        .split(/\r?\n\s*\n/)
        .map((paragraph, index) =>
          /^# .+$/.test(paragraph) ? (
            <h3 key={index} dir="auto">
              {paragraph.slice(2)}
            </h3>
          ) : (
            <p key={index} dir="auto">
              {paragraph}
            </p>
          ),
        )}
    </div>
  );
}
