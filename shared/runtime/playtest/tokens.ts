import { memoize } from '../../flow/memo.ts';
import { findNode } from '../../flow/resolve.ts';
import type { Flow, FlowNode } from '../../flow/types.ts';
import type { Prices, ModelSetup } from '../../models/setup.ts';
import type { Usage } from '../../models/types.ts';
import { stringifyJson } from '../../python/json.ts';
import { promptText } from '../shapes/example.ts';
import type { Step } from '../snapshot.ts';
import type { Report } from './report.ts';

/** About four ASCII characters make a token, and any other character one. The node's own prompt gives the mix. */
const tokensPerCharacter = memoize((flow: Flow) =>
  memoize((node: FlowNode): number => {
    const text = promptText(flow, node);
    const wide = text.replace(/\p{ASCII}/gu, '').length;
    return 0.25 + (0.75 * wide) / Math.max(text.length, 1);
  }),
);

/** What a step would have used, roughly: one that was rehearsed, or whose server didn't say. */
export function estimateUsage(flow: Flow, { node, messages = [], write }: Step, prices?: Prices): Usage {
  const rate = tokensPerCharacter(flow)(findNode(flow, node) as FlowNode);
  const sent = messages.reduce((length, { content }) => length + content.length, 0);
  const inputTokens = Math.ceil(sent * rate);
  const outputTokens = Math.ceil(stringifyJson(write?.value ?? null).length * rate);
  return { inputTokens, outputTokens, cost: costOf(prices, inputTokens, outputTokens) };
}

export interface Estimate {
  readonly model: string;
  readonly calls: number;
  readonly tokens: number;
  readonly cost?: number;
  readonly budget?: ModelSetup['budget'];
}

/** Models write more than stand-ins do. */
const SHORTEST_REAL_REPLY = 150;

function costOf(prices: Prices | undefined, inputTokens: number, outputTokens: number): number | undefined {
  return prices && (inputTokens * prices.input + outputTokens * prices.output) / 1e6;
}

/** What `runs` runs with a model may use, going by a few rehearsed ones. */
export function estimateFrom(
  { usage, runs: rehearsed }: Report,
  runs: number,
  { name, prices, budget }: ModelSetup,
): Estimate {
  const scale = runs / Math.max(rehearsed, 1);
  const input = usage.inputTokens * scale;
  const output = Math.max(usage.outputTokens, usage.calls * SHORTEST_REAL_REPLY) * scale;
  return {
    model: name,
    calls: Math.round(usage.calls * scale),
    tokens: Math.round(input + output),
    cost: costOf(prices, input, output),
    budget,
  };
}
