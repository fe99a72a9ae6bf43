import type { Budget } from '../models/setup.ts';
import type { Usage } from '../models/types.ts';
import { phrase, type Phrase } from '../phrase.ts';

/** What model calls have used, failed tries included. */
export class Spending {
  calls = 0;
  inputTokens = 0;
  outputTokens = 0;
  ms = 0;
  /** Absent until a call has a price. */
  cost: number | undefined;

  get tokens(): number {
    return this.inputTokens + this.outputTokens;
  }

  copy(): Spending {
    return Object.assign(new Spending(), this);
  }

  /** Counts a step or a try, if it was a model call. */
  add({ usage, ms }: { readonly usage?: Usage; readonly ms?: number }): this {
    if (ms === undefined) return this;
    this.calls++;
    this.ms += ms;
    this.inputTokens += usage?.inputTokens ?? 0;
    this.outputTokens += usage?.outputTokens ?? 0;
    if (usage?.cost !== undefined) this.cost = (this.cost ?? 0) + usage.cost;
    return this;
  }

  /** Says so when the budget is used up. */
  overrun(budget: Budget | undefined): Phrase | undefined {
    if (budget?.tokens !== undefined && this.tokens >= budget.tokens) {
      return phrase(
        `The run has used ${this.tokens} tokens, and its budget is ${budget.tokens}. Raise the budget to go on.`,
        `本次运行已使用 ${this.tokens} 个 token，预算为 ${budget.tokens}。提高预算后可继续。`,
        `この実行は ${this.tokens} トークンを使いました（予算 ${budget.tokens}）。続けるには予算を上げてください。`,
      );
    }
    if (budget?.cost === undefined || this.cost === undefined || this.cost < budget.cost) return undefined;
    const cost = Number(this.cost.toPrecision(3));
    return phrase(
      `The run has cost ${cost}, and its budget is ${budget.cost}. Raise the budget to go on.`,
      `本次运行已花费 ${cost}，预算为 ${budget.cost}。提高预算后可继续。`,
      `この実行の費用は ${cost} です（予算 ${budget.cost}）。続けるには予算を上げてください。`,
    );
  }
}
