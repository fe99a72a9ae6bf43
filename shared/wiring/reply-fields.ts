// A prompt asks for its reply's fields by showing an example. The example is the only record of them.
import type { Span } from '../python/error.ts';
import { JsonError, parseJson, stringifyJson } from '../python/json.ts';
import { isDict, type Dict } from '../python/value.ts';
import { closingBrace, escapeBraces } from './pasted-json.ts';

export interface ReplyExample {
  readonly span: Span;
  readonly fields: Dict;
}

/** Doubled braces only: an example with a placeholder inside can't be edited as a form. */
const LITERAL = /^(?:[^{}]|\{\{|\}\})*$/;

function fieldsIn(text: string): Dict | undefined {
  if (!LITERAL.test(text)) return undefined;
  try {
    const value = parseJson(text.replace(/([{}])\1/g, '$1'));
    return isDict(value) ? value : undefined;
  } catch (error) {
    if (error instanceof JsonError) return undefined;
    throw error;
  }
}

/** The last JSON object that a template shows. */
export function replyExample(template: string): ReplyExample | undefined {
  let example: ReplyExample | undefined;
  for (let from = template.indexOf('{{'); from >= 0;) {
    const to = closingBrace(template, from);
    const fields = fieldsIn(template.slice(from, to));
    if (fields) example = { span: [from, to], fields };
    from = template.indexOf('{{', to);
  }
  return example;
}

/** The template with `fields` as its example. If it has none, one is added at the end, after `request`. */
export function withReplyFields(template: string, fields: Dict, request: string): string {
  const example = escapeBraces(stringifyJson(fields), () => false);
  const span = replyExample(template)?.span;
  if (span) return template.slice(0, span[0]) + example + template.slice(span[1]);
  return `${template}${template === '' ? '' : '\n\n'}${request} ${example}`;
}
