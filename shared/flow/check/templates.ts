import { phrase, type Phrase } from '../../phrase.ts';
import { isIdentifier } from '../../python/analysis.ts';
import type { Span } from '../../python/error.ts';
import {
  parseTemplate,
  templateError,
  type Placeholder,
  type Template,
} from '../../python/syntax/template.ts';

export interface TemplateFault {
  readonly span: Span;
  readonly message: Phrase;
}

const PASTED_JSON = phrase(
  'These braces look like JSON, but single braces make a placeholder. Double them: {{ and }}.',
  '这些花括号像是 JSON，但单个花括号表示占位符。请写两次：{{ 和 }}。',
  'この波かっこは JSON のようですが、一重の波かっこはプレースホルダーになります。{{ と }} のように二重にしてください。',
);
const NAMELESS = phrase(
  'A placeholder needs a name, as in {event}. For braces in the text, write {{ and }}.',
  '占位符需要名称，例如 {event}。正文中的花括号请写成 {{ 和 }}。',
  'プレースホルダーには {event} のように名前が必要です。本文の波かっこは {{ と }} と書きます。',
);

function faultOf(placeholder: Placeholder, isBound: (name: string) => boolean): Phrase | undefined {
  const { name, fault, conversion, span } = placeholder;
  if (/^\d*$/.test(name)) return NAMELESS;
  if (!isBound(name) && !isIdentifier(name.trim()) && /^\s*["'“]|^\s*$|\n/.test(name)) return PASTED_JSON;
  if (conversion !== undefined && !'rsa'.includes(conversion)) {
    return templateError(`Unknown conversion specifier ${conversion}`, span).phrase;
  }
  return fault === undefined ? undefined : templateError(fault, span).phrase;
}

/** A template's sound placeholders, those in format specs too, and whatever is wrong with its syntax. */
export function readTemplate(
  text: string,
  isBound: (name: string) => boolean,
): { placeholders: Placeholder[]; faults: TemplateFault[] } {
  const placeholders: Placeholder[] = [];
  const faults: TemplateFault[] = [];
  const visit = ({ parts, fault }: Template): void => {
    for (const part of parts) {
      if (typeof part === 'string') continue;
      const message = faultOf(part, isBound);
      if (message) faults.push({ span: part.span, message });
      else placeholders.push(part);
      if (part.spec && !message) visit(part.spec);
    }
    if (fault) faults.push({ span: fault.span, message: templateError(fault.message, fault.span).phrase });
  };
  visit(parseTemplate(text));
  return { placeholders, faults };
}
