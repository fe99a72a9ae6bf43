import { phrase, type Phrase } from '../../phrase.ts';
import { BUILTIN_NAMES, evaluate, type PyObject } from '../../python/index.ts';
import { bindingsFieldOf, bindingsOf } from '../code.ts';
import { memoize } from '../memo.ts';
import { nearMatch, suggesting } from '../near.ts';
import type { Flow, FlowNode } from '../types.ts';
import type { Findings } from './findings.ts';
import { fixedValue, follow, needsWrite, UNKNOWN, type Known, type Names } from './known.ts';
import { readExpression, type Lookup, type Reading } from './lookups.ts';
import { listed } from './problem.ts';

export const BUILTINS: ReadonlySet<string> = new Set(BUILTIN_NAMES);
const JSON_WORDS = new Map([
  ['true', 'True'],
  ['false', 'False'],
  ['null', 'None'],
]);

export function unknownName(name: string, names: readonly string[], others: Iterable<string> = []): Phrase {
  const known = listed(names);
  return suggesting(
    phrase(`Unknown name "${name}".`, `未知的名称“${name}”。`, `「${name}」という名前はありません。`),
    JSON_WORDS.get(name) ?? nearMatch(name, names) ?? nearMatch(name, others),
    names.length > 0
      ? phrase(`The names here are ${known}.`, `这里可用的名称：${known}。`, `ここで使える名前: ${known}。`)
      : phrase('Add it as an input.', '请把它添加为输入。', '入力として追加してください。'),
  );
}

function unknownIn(node: FlowNode, name: string, names: Names): Phrase {
  if (!bindingsOf(node).has(name)) return unknownName(name, [...names.keys()], BUILTINS);
  const field = bindingsFieldOf(node);
  return phrase(
    `Unknown name "${name}": an entry of ${field} sees the inputs, but not the other entries.`,
    `未知的名称“${name}”：${field} 中的条目只能使用输入，不能使用其他条目。`,
    `「${name}」はここでは使えません。${field} の項目から見えるのは入力だけで、他の項目は見えません。`,
  );
}

function checkLookup(
  findings: Findings,
  field: string,
  { tested }: Reading,
  { span, keys, certain }: Lookup,
  known: Known,
): Known {
  const found = follow(known, keys);
  if (!('message' in found)) {
    if (certain && known.kind === 'output' && needsWrite(known.shape, keys))
      findings.need(known.id, { field, span });
    return found;
  }
  const where = { field, span: found.key.span };
  const mayBeGuarded = typeof found.key.key === 'number' || tested.has(found.key.key);
  if (certain && !found.doubtful) findings.error(where, found.message);
  else if (certain || !mayBeGuarded) findings.warning(where, found.message);
  return UNKNOWN;
}

/** Each expression is bounded, but a game of thousands of slow ones must still open. */
const MOST_EVALUATION_MS = 2000;
const timeSpent = memoize((_flow: Flow) => ({ ms: 0 }));

export interface Checked {
  /** What is known of it, for expressions that read it in turn. */
  readonly known: Known;
  /** Its value, if that depends on files alone, and the first of those files. */
  readonly fixed?: { readonly value: PyObject; readonly file?: string };
}

export function checkExpression(findings: Findings, field: string, source: string, names: Names): Checked {
  const before = findings.problems.length;
  const reading = findings.attempt({ field }, () => readExpression(source));
  if (!reading) return { known: UNKNOWN };
  let known = UNKNOWN;
  const unknown = new Set<string>();
  for (const lookup of reading.lookups) {
    const { name, span } = lookup;
    const given = names.get(name);
    if (given) known = checkLookup(findings, field, reading, lookup, given);
    else if (!BUILTINS.has(name) && !unknown.has(name)) {
      unknown.add(name);
      findings.error({ field, span }, unknownIn(findings.node, name, names));
    }
  }
  if (!reading.isLookup) known = UNKNOWN;

  const used = reading.lookups.flatMap(({ name }) => names.get(name) ?? []);
  const spent = timeSpent(findings.flow);
  if (!used.every((each) => each.kind === 'fixed')) return { known };
  if (findings.problems.length > before || spent.ms > MOST_EVALUATION_MS) return { known };
  const started = Date.now();
  const value = findings.attempt({ field }, () => evaluate(source, (name) => fixedValue(names.get(name))));
  spent.ms += Date.now() - started;
  return { known, fixed: value === undefined ? undefined : { value, file: used[0]?.file } };
}
