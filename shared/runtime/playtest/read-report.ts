import * as z from 'zod/mini';
import { phrase, UserError } from '../../phrase.ts';
import { type Report, REPORT_VERSION } from './report.ts';

const text = z.string();
const whole = z.int().check(z.nonnegative());
const count = { name: text, count: whole };

// Keys stand in the order that reports write them, so that merged shards equal the whole to the byte.
const findings = z.array(
  z.object({
    cause: text,
    node: text,
    field: z.optional(text),
    message: text,
    reason: z.object({ en: text, zh: text, ja: text }),
    count: whole,
    seed: z.int(),
    step: whole,
    cycle: z.optional(z.array(text)),
    run: z.optional(text),
  }),
);

const schema = z.object({
  version: z.literal(REPORT_VERSION),
  runs: whole,
  finished: whole,
  failed: whole,
  limit: whole,
  steps: whole,
  unreached: z.array(text),
  failures: findings,
  loops: findings,
  rules: z.array(
    z.object({ expression: text, when: z.enum(['always', 'end']), checked: whole, broken: whole }),
  ),
  endings: z.array(z.object(count)),
  rates: z.array(z.object({ ...count, of: whole })),
  spreads: z.array(
    z.object({ name: text, total: z.number(), values: z.array(z.tuple([z.number(), whole])) }),
  ),
  nodes: z.array(z.object(count)),
  edges: z.array(z.object(count)),
  usage: z.object({
    calls: whole,
    inputTokens: z.number(),
    outputTokens: z.number(),
    cost: z.optional(z.number()),
  }),
  settings: z.object({
    game: text,
    runs: whole,
    seed: z.int(),
    maxSteps: whole,
    misbehave: z.optional(z.number()),
    recorded: z.optional(z.boolean()),
    model: z.optional(text),
  }),
  shards: z.optional(z.object({ have: z.array(whole), of: whole })),
  stopped: z.optional(z.enum(['cancelled', 'budget', 'model'])),
});

/** A report as `playtest --json` printed it. `name` is the file's, for messages. */
export function readReport(json: string, name: string): Report {
  let data: { version?: unknown } | null = null;
  try {
    data = JSON.parse(json.replace(/^\ufeff/, '')) as { version?: unknown } | null;
  } catch {
    // Told below, like any other file that is not a report.
  }
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  throw new UserError(
    Number(data?.version) > REPORT_VERSION
      ? phrase(
          `${name} was written by a newer Playgraph. Update Playgraph to read it.`,
          `${name} 由更新版本的 Playgraph 写入。请更新后再读取。`,
          `${name} は新しい Playgraph で書かれています。Playgraph を更新してください。`,
        )
      : phrase(
          `${name} is not a playtest report. Make one with: playgraph playtest DIR --json`,
          `${name} 不是试玩报告。可用 playgraph playtest DIR --json 生成。`,
          `${name} はプレイテストのレポートではありません。playgraph playtest DIR --json で作成できます。`,
        ),
  );
}
