import * as z from 'zod/mini';
import { phrase, UserError, type Phrase } from '../phrase.ts';
import { MAX_DEPTH, parseJson } from '../python/json.ts';
import { toPlain } from '../python/plain.ts';
import { isDict, isList, type Dict, type List, type Value } from '../python/value.ts';
import { History } from './history.ts';
import { JOURNAL_VERSION, type Entry, type Header } from './journal.ts';
import type { Edit, Snapshot, Step } from './snapshot.ts';
import { applyPatch, type Patch } from './state-patch.ts';

const text = z.string();
const count = z.int().check(z.nonnegative());
const words = z.object({ en: text, zh: text, ja: text });
const usage = z.optional(
  z.object({ inputTokens: z.number(), outputTokens: z.number(), cost: z.optional(z.number()) }),
);
const list = z.optional(z.custom<List>(isList));
const dict = z.optional(z.custom<Dict>(isDict));

const headerLine = z.object({
  kind: z.literal('run'),
  version: z.literal(JOURNAL_VERSION),
  seed: z.int(),
  start: text,
  chosenStart: z.optional(z.literal(true)),
  created: text,
  parent: z.optional(z.object({ run: text, step: count })),
  player: z.optional(text),
});

const stepLine = z.object({
  kind: z.literal('step'),
  step: count,
  node: text,
  next: z.nullable(text),
  to: z.optional(text),
  append: z.optional(z.boolean()),
  value: z.optional(z.boolean()),
  choice: z.optional(count),
  source: z.optional(z.enum(['model', 'script', 'rehearsal', 'fallback', 'author', 'player', 'auto'])),
  model: z.optional(text),
  usage,
  ms: z.optional(z.number()),
  warning: z.optional(words),
  messages: z.optional(z.array(z.object({ role: z.enum(['system', 'user', 'assistant']), content: text }))),
  reply: z.optional(text),
  game: z.optional(z.object({ name: text, patch: z.custom<Patch>() })),
  choices: list,
  output: z.optional(z.custom<Value>()),
  onto: list,
});

const editLine = z.object({
  kind: z.literal('edit'),
  at: z.optional(z.nullable(text)),
  outputs: dict,
  inputs: dict,
});

const entryLine = z.discriminatedUnion('kind', [
  stepLine,
  z.object({ kind: z.literal('flow'), files: z.array(z.tuple([text, z.nullable(text)])) }),
  editLine,
  z.object({
    kind: z.literal('try'),
    step: count,
    node: text,
    reason: words,
    reply: z.optional(text),
    usage,
    ms: z.number(),
    waitMs: z.optional(z.number()),
  }),
  z.object({
    kind: z.literal('halt'),
    step: count,
    status: z.enum(['finished', 'stopped', 'waiting', 'paused', 'budget', 'limit', 'failed']),
    reason: z.optional(words),
    failure: z.optional(
      z.object({
        node: text,
        file: z.optional(text),
        field: z.optional(text),
        span: z.optional(z.tuple([z.number(), z.number()])),
        reason: words,
      }),
    ),
  }),
]);

const VALUE_MEMBERS = new Set(['choices', 'output', 'onto', 'outputs', 'inputs']);
/** A line wraps its values in a few more levels than a value may have. */
const LINE_DEPTH = MAX_DEPTH + 10;

function membersOf(line: string): Record<string, unknown> {
  const members = parseJson(line, LINE_DEPTH);
  if (!isDict(members)) throw new TypeError('A journal line is an object.');
  return Object.fromEntries(
    Array.from(members, ([key, value]) => [key, VALUE_MEMBERS.has(key) ? value : toPlain(value)]),
  );
}

function stepOf(
  { to, append = false, output, onto, game, ...rest }: z.infer<typeof stepLine>,
  before: Snapshot,
): Step {
  if (rest.step !== before.step + 1 || rest.node !== before.at)
    throw new RangeError('The step is out of order.');
  if (to === undefined || output === undefined) return rest;
  return {
    ...rest,
    write: onto ? { to, value: output, append, onto } : { to, value: output, append },
    game: game && { name: game.name, state: applyPatch(before.games.get(to)?.state, game.patch) },
  };
}

/** Throws when the line is not an entry that can follow `before`. */
export function decodeEntry(line: string, before: Snapshot): Entry {
  const entry = entryLine.parse(membersOf(line));
  return entry.kind === 'step' ? stepOf(entry, before) : entry;
}

export function decodeEdit(line: string): Edit {
  return editLine.parse(membersOf(line));
}

function damaged(name: string, line: number): Phrase {
  return phrase(
    `${name}, line ${line}: the journal is damaged here. Remove that line and those after it to keep the steps before it, or start a new run.`,
    `${name} 第 ${line} 行：运行记录在此处损坏。删除该行及之后的内容可保留之前的步骤，或开始新的运行。`,
    `${name} ${line} 行目：実行記録がここで壊れています。この行以降を削除すればそれまでのステップは残せます。または新しく実行してください。`,
  );
}

export function decodeHeader(line: string, name: string): Header {
  let members: Record<string, unknown>;
  try {
    members = membersOf(line);
  } catch {
    throw new UserError(damaged(name, 1));
  }
  const header = headerLine.safeParse(members);
  if (header.success) return header.data;
  const { version } = members;
  if (typeof version !== 'number' || version <= JOURNAL_VERSION) throw new UserError(damaged(name, 1));
  throw new UserError(
    phrase(
      `${name} was written by a newer Playgraph (journal version ${version}). Update Playgraph to open it.`,
      `${name} 由更新版本的 Playgraph 写入（记录版本 ${version}）。请更新 Playgraph 后再打开。`,
      `${name} は新しい Playgraph で書かれています（記録のバージョン ${version}）。Playgraph を更新してください。`,
    ),
  );
}

export interface ReadJournal {
  readonly history: History;
  /** The lines that were taken, one for the header and one for each entry. */
  readonly lines: readonly string[];
}

/** Rebuilds a run by applying its recorded writes. A last line that a crash tore is left out. */
export function readJournal(journal: string, name: string): ReadJournal {
  const lines = journal
    .replace(/^\uFEFF/, '')
    .trimEnd()
    .split(/\r?\n/);
  const history = new History(decodeHeader(lines[0] ?? '', name));
  for (let index = 1; index < lines.length; index++) {
    try {
      history.add(decodeEntry(lines[index] ?? '', history.head));
    } catch {
      if (index < lines.length - 1) throw new UserError(damaged(name, index + 1));
      lines.pop();
    }
  }
  return { history, lines };
}
