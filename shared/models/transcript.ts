import { fieldsOf } from './complaint.ts';
import type { Prices } from './setup.ts';
import type { Usage } from './types.ts';

function count(tokens: unknown): number {
  return typeof tokens === 'number' && tokens > 0 ? Math.round(tokens) : 0;
}

/** Content is a text, or a list of parts. The reasoning fields beside it are left alone. */
function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  return content.map((part) => (fieldsOf(part).type === 'text' ? textOf(fieldsOf(part).text) : '')).join('');
}

/** A reply as it is put together from a stream's chunks, or from one plain body. Nothing in them is taken on trust. */
export class Transcript {
  text = '';
  model?: string;
  usage?: Usage;
  finishReason?: string;
  /** Whether anything shaped like a completion has come. */
  begun = false;

  constructor(private readonly prices?: Prices) {}

  /** Returns whether the model wrote anything, reasoning included. */
  add(chunk: unknown): boolean {
    const { choices, model, usage } = fieldsOf(chunk);
    if (typeof model === 'string' && model) this.model = model;
    if (usage) this.usage = this.price(fieldsOf(usage));
    if (!Array.isArray(choices) || choices.length === 0) return false;
    this.begun = true;
    const { delta, message, finish_reason: reason } = fieldsOf(choices[0]);
    const part = fieldsOf(delta ?? message);
    const text = textOf(part.content) || textOf(part.refusal);
    this.text += text;
    if (typeof reason === 'string' && reason) this.finishReason = reason;
    return Boolean(text || part.reasoning || part.reasoning_content);
  }

  private price(usage: Partial<Record<string, unknown>>): Usage {
    const inputTokens = count(usage.prompt_tokens);
    const outputTokens = count(usage.completion_tokens);
    if (!this.prices) return { inputTokens, outputTokens };
    const cost = (inputTokens * this.prices.input + outputTokens * this.prices.output) / 1_000_000;
    return { inputTokens, outputTokens, cost };
  }
}
