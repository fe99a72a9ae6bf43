import { PyError, type Span } from '../error.ts';
import { HINTS } from '../hints.ts';

/** `[key]` or `.name` after a placeholder's name. */
export interface Accessor {
  readonly kind: 'item' | 'attribute';
  readonly key: string | number;
}

export interface Placeholder {
  readonly name: string;
  readonly accessors: readonly Accessor[];
  readonly conversion?: string;
  readonly spec?: Template;
  /** With its braces. */
  readonly span: Span;
  /** A fault among the accessors, which Python meets only after following those before it. */
  readonly fault?: string;
}

/** Python fills a template as it reads it, so a fault counts only once the parts before it are filled. */
export interface Template {
  readonly parts: readonly (string | Placeholder)[];
  readonly fault?: { readonly message: string; readonly span: Span };
}

export function templateError(message: string, span: Span): PyError {
  return new PyError('ValueError', message, { span, hint: HINTS.braces });
}

/** Reads `str.format` syntax. It never throws. */
export function parseTemplate(text: string, from = 0, to = text.length, depth = 0): Template {
  const parts: (string | Placeholder)[] = [];
  const faulty = (message: string, at: number): Template => ({
    parts,
    fault: { message, span: [at, at + 1] },
  });
  let copied = from;
  for (let at = from; at < to; at++) {
    const brace = text[at];
    if (brace !== '{' && brace !== '}') continue;
    if (depth > 1) return faulty('Max string recursion exceeded', at);
    const isDoubled = at + 1 < to && text[at + 1] === brace;
    parts.push(text.slice(copied, isDoubled ? at + 1 : at));
    if (isDoubled) at++;
    else if (brace === '}' || at + 1 === to)
      return faulty(`Single '${brace}' encountered in format string`, at);
    else {
      const placeholder = readPlaceholder(text, at, to, depth);
      if (typeof placeholder === 'string') return faulty(placeholder, at);
      parts.push(placeholder);
      at = placeholder.span[1] - 1;
    }
    copied = at + 1;
  }
  parts.push(text.slice(copied, to));
  return { parts };
}

/** The placeholder that opens at `open`, or what is wrong with it. */
function readPlaceholder(text: string, open: number, to: number, depth: number): Placeholder | string {
  let at = open + 1;
  for (let inBrackets = false; at < to && (inBrackets || !'{}:!'.includes(text.charAt(at))); at++) {
    inBrackets = inBrackets ? text[at] !== ']' : text[at] === '[';
  }
  if (at >= to) return "expected '}' before end of string";
  if (text[at] === '{') return "unexpected '{' in field name";
  const field = readField(text.slice(open + 1, at));
  let conversion: string | undefined;
  if (text[at] === '!') {
    conversion = String.fromCodePoint(text.codePointAt(at + 1) ?? 0);
    at += 1 + conversion.length;
    if (at >= to || !':}'.includes(text.charAt(at))) return "expected ':' after conversion specifier";
  }
  if (text[at] === '}') return { ...field, conversion, span: [open, at + 1] };
  const specStart = at + 1;
  for (let unclosed = 1; ++at < to;) {
    if (text[at] === '{') unclosed++;
    if (text[at] !== '}' || --unclosed > 0) continue;
    return {
      ...field,
      conversion,
      spec: parseTemplate(text, specStart, at, depth + 1),
      span: [open, at + 1],
    };
  }
  return "unmatched '{' in format spec";
}

function readField(field: string): Pick<Placeholder, 'name' | 'accessors' | 'fault'> {
  const name = field.slice(0, field.search(/[.[]|$/));
  const accessors: Accessor[] = [];
  const accessor = /\.([^.[]+)|\[([^\]]+)\]/y;
  for (accessor.lastIndex = name.length; accessor.lastIndex < field.length;) {
    const match = accessor.exec(field);
    if (!match)
      return { name, accessors, fault: "Only '.name' or '[key]' may follow a name in a format field" };
    const [, attribute, key = ''] = match;
    if (attribute === undefined)
      accessors.push({ kind: 'item', key: /^\d{1,15}$/.test(key) ? Number(key) : key });
    else accessors.push({ kind: 'attribute', key: attribute });
  }
  return { name, accessors };
}
