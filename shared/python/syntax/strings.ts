import type { Span } from '../error.ts';
import { HINTS, writeInstead } from '../hints.ts';
import type { Expression } from './ast.ts';
import { syntaxError, type Token } from './tokens.ts';

/** Parses the expression of an f-string's field, which lies at `span` of the source. */
type ParseField = (span: Span) => Expression;

const ESCAPE = /\\(?:([0-7]{1,3})|(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})|([^]))/g;
const SIMPLE_ESCAPES = new Map(
  Object.entries({
    '\n': '',
    '\\': '\\',
    "'": "'",
    '"': '"',
    a: '\x07',
    b: '\b',
    f: '\f',
    n: '\n',
    r: '\r',
    t: '\t',
    v: '\v',
  }),
);

/** Adjacent string tokens as one constant or one f-string. */
export function joinStrings(
  source: string,
  tokens: readonly Token[],
  span: Span,
  parseField: ParseField,
): Expression {
  const parts = tokens.flatMap((token) => readString(source, token, parseField));
  const texts = parts.flatMap((part) => (part.kind === 'constant' ? [part.value as string] : []));
  return texts.length === parts.length
    ? { kind: 'constant', value: texts.join(''), span }
    : { kind: 'fstring', parts, span };
}

function readString(source: string, { text, span }: Token, parseField: ParseField): Expression[] {
  const prefix = text.slice(0, text.search(/['"]/)).toLowerCase();
  if (prefix.includes('b')) syntaxError('bytes are not supported', span, HINTS.unsupported);
  const quotes = /^('''|""")/.test(text.slice(prefix.length)) ? 3 : 1;
  const body: Span = [span[0] + prefix.length + quotes, span[1] - quotes];
  const raw = prefix.includes('r');
  if (!prefix.includes('f')) return [literal(source, body, raw)];
  return new FStringReader(source.slice(0, body[1]), body[0], raw, parseField).parts(0);
}

function literal(source: string, span: Span, raw: boolean): Expression {
  const text = source.slice(...span).replace(/\r\n?/g, '\n');
  const unescape = (escape: string, octal?: string, hex?: string, other = ''): string => {
    const code = octal ? parseInt(octal, 8) : parseInt(hex?.slice(1) ?? '', 16);
    if (code <= 0x10ffff) return String.fromCodePoint(code);
    if (other === 'N') syntaxError('\\N{…} escapes are not supported', span, writeInstead('\\uXXXX'));
    if (hex || 'xuU'.includes(other)) syntaxError(`invalid escape ${escape}`, span, writeInstead('\\\\'));
    return SIMPLE_ESCAPES.get(other) ?? escape;
  };
  return { kind: 'constant', value: raw ? text : text.replace(ESCAPE, unescape), span };
}

/** Python 3.9 finds a field's end by scanning the finished string token, so its own quotes and `\` can't be inside. */
class FStringReader {
  constructor(
    private readonly source: string,
    private at: number,
    private readonly raw: boolean,
    private readonly parseField: ParseField,
  ) {}

  /** Reads to the end or, inside a format spec (`depth` above 0), to its closing brace. */
  parts(depth: number): Expression[] {
    const parts: Expression[] = [];
    for (;;) {
      const start = this.at;
      while (!'{}'.includes(this.next)) this.at++;
      const brace = this.next;
      const isDoubled = brace !== '' && depth === 0 && this.source[this.at + 1] === brace;
      parts.push(literal(this.source, [start, this.at + Number(isDoubled)], this.raw));
      if (isDoubled) this.at += 2;
      else if (brace === '{') parts.push(...this.field(depth));
      else if (brace === '}' && depth === 0) this.fail("single '}' is not allowed");
      else return parts;
    }
  }

  private get next(): string {
    return this.source.charAt(this.at);
  }

  private take(character: string): boolean {
    const found = this.next === character;
    if (found) this.at++;
    return found;
  }

  private field(depth: number): Expression[] {
    if (depth > 1) this.fail('expressions nested too deeply');
    const open = this.at++;
    this.skipExpression();
    const value = this.parseField([open + 1, this.at]);
    const echoes = this.take('=');
    while (echoes && /\s/.test(this.next)) this.at++;
    const echo = echoes ? [literal(this.source, [open + 1, this.at], true)] : [];
    let conversion = this.take('!') ? this.source.charAt(this.at++) : undefined;
    if (conversion !== undefined && !/[rsa]/.test(conversion))
      this.fail("expected 's', 'r', or 'a' after '!'");
    const specStart = this.at + 1;
    const spec: Expression | undefined = this.take(':')
      ? { kind: 'fstring', parts: this.parts(depth + 1), span: [specStart, this.at] }
      : undefined;
    if (!this.take('}')) this.fail("expecting '}'");
    if (echoes && !spec) conversion ??= 'r';
    return [...echo, { kind: 'field', value, conversion, spec, span: [open, this.at] }];
  }

  private skipExpression(): void {
    let quote = '';
    for (let brackets = 0; this.next !== ''; this.at++) {
      const character = this.next;
      if (character === '\\') this.fail('an expression cannot include a backslash');
      if (quote !== '') {
        if (!this.source.startsWith(quote, this.at)) continue;
        this.at += quote.length - 1;
        quote = '';
      } else if (character === "'" || character === '"') {
        quote = this.source.startsWith(character.repeat(3), this.at) ? character.repeat(3) : character;
        this.at += quote.length - 1;
      } else if (character === '#') this.fail("an expression cannot include '#'");
      else if ('([{'.includes(character)) brackets++;
      else if (brackets > 0) brackets -= Number(')]}'.includes(character));
      else if ('!=<>'.includes(character) && this.source[this.at + 1] === '=') this.at++;
      else if ('!:}='.includes(character)) return;
      else if (')]'.includes(character)) this.fail(`unmatched '${character}'`);
    }
    this.fail("expecting '}' (inside a field, use the other kind of quotes)");
  }

  private fail(message: string): never {
    const at = Math.min(this.at, this.source.length);
    return syntaxError(`f-string: ${message}`, [at, at + 1]);
  }
}
