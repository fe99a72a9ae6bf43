import * as z from 'zod/mini';
import { phrase, UserError } from '../../phrase.ts';
import { type Report, REPORT_VERSION } from './report.ts';

const { array, object, optional } = z;
const text = z.string();
const whole = z.int().check(z.nonnegative());
const count = { name: text, count: whole };

// Keys stand in the order that reports write them, so that merged shards equal the whole to the byte.
const findings = array(
  object({
    cause: text,
    node: text,
    field: optional(text),
    message: text,
    reason: object({ en: text, zh: text, ja: text }),
    count: whole,
    seed: z.int(),
    step: whole,
    cycle: optional(array(text)),
    run: optional(text),
  }),
);

const schema = object({
  version: z.literal(REPORT_VERSION),
  runs: whole,
  finished: whole,
  failed: whole,
  limit: whole,
  steps: whole,
  unreached: array(text),
  failures: findings,
  loops: findings,
  rules: array(object({ expression: text, when: z.enum(['always', 'end']), checked: whole, broken: whole })),
  endings: array(object(count)),
  rates: array(object({ ...count, of: whole })),
  spreads: array(object({ name: text, total: z.number(), values: array(z.tuple([z.number(), whole])) })),
  nodes: array(object(count)),
  edges: array(object(count)),
  usage: object({
    calls: whole,
    inputTokens: z.number(),
    outputTokens: z.number(),
    cost: optional(z.number()),
  }),
  settings: object({
    game: text,
    runs: whole,
    seed: z.int(),
    maxSteps: whole,
    misbehave: optional(z.number()),
    recorded: optional(z.boolean()),
    model: optional(text),
  }),
  shards: optional(object({ have: array(whole), of: whole })),
  stopped: optional(z.enum(['cancelled', 'budget', 'model'])),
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
