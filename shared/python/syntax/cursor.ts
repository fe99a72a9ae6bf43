import type { Span } from '../error.ts';
import { FOREIGN_SYMBOLS, syntaxError, type Token, tokenize, unexpectedToken } from './tokens.ts';

const MAX_NESTING = 200;

/** A place in the tokens of one expression. */
export class Cursor {
  private readonly tokens: readonly Token[];
  private index = 0;
  private nesting = 0;

  constructor(
    readonly source: string,
    from: number,
    bracketed: boolean,
  ) {
    this.tokens = tokenize(source, from, bracketed);
  }

  get start(): number {
    return this.peek().span[0];
  }

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.index + ahead, this.tokens.length - 1)] as Token;
  }

  advance(): Token {
    const token = this.peek();
    this.index++;
    return token;
  }

  /** Whether the symbol comes next. The empty symbol is the end. */
  at(symbol: string, ahead = 0): boolean {
    return this.peek(ahead).text === symbol;
  }

  take(symbol: string): boolean {
    const found = this.at(symbol);
    if (found) this.index++;
    return found;
  }

  expect(symbol: string): void {
    if (this.take(symbol)) return;
    const token = this.peek();
    if (symbol === '' || FOREIGN_SYMBOLS.has(token.text)) unexpectedToken(token);
    syntaxError(
      `expected '${symbol}' ${token.kind === 'end' ? 'at the end' : `before ${token.text.slice(0, 40)}`}`,
      token.span,
    );
  }

  /** Python reads names in their compatibility form, so full-width `ｈｐ` is `hp`. */
  name(): string {
    return this.peek().kind === 'name' ? this.advance().text.normalize('NFKC') : unexpectedToken(this.peek());
  }

  /** From `start` to the end of the last token taken. */
  spanFrom(start: number): Span {
    return [start, this.tokens[this.index - 1]?.span[1] ?? start];
  }

  nested<Result>(parse: () => Result): Result {
    if (++this.nesting > MAX_NESTING) syntaxError('the expression is nested too deeply', this.peek().span);
    const result = parse();
    this.nesting--;
    return result;
  }

  /** Reads items with commas between them up to `close`, which it takes too. */
  separated<Item>(close: string, readItem: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.at(close)) {
      items.push(readItem());
      if (!this.take(',')) break;
    }
    this.expect(close);
    return items;
  }
}
