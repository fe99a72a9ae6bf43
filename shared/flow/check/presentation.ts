// The templates and expressions in `playgraph.json`. They may use any key of any output, and a model's keys
// can't be known, so a name is doubted only if the game mentions it nowhere.
import type { Phrase } from '../../phrase.ts';
import { PyError } from '../../python/index.ts';
import { stringifyJson } from '../../python/json.ts';
import { List, type Value } from '../../python/value.ts';
import { bindingsOf, hasOwnName, META_CODE, type CodeKind } from '../code.ts';
import { memoize } from '../memo.ts';
import { inputsOf, splitOutputId } from '../node.ts';
import { META_FILE } from '../paths.ts';
import { metaOf, outputIdsOf } from '../resolve.ts';
import type { Flow, FlowNode, NodeMeta, Problem } from '../types.ts';
import { readExpression } from './lookups.ts';
import { BUILTINS, unknownName } from './expressions.ts';
import { errorAt } from './problem.ts';
import { readTemplate, type TemplateFault } from './templates.ts';

interface Scan {
  readonly faults: readonly TemplateFault[];
  readonly uses: readonly Pick<TemplateFault & { name: string }, 'name' | 'span'>[];
}

function scan(text: string | undefined, kind: CodeKind): Scan {
  if (!text?.trim()) return { faults: [], uses: [] };
  if (kind === 'template') {
    const { placeholders, faults } = readTemplate(text, () => false);
    return { faults, uses: placeholders };
  }
  try {
    return { faults: [], uses: readExpression(text).lookups.filter(({ name }) => !BUILTINS.has(name)) };
  } catch (error) {
    if (!(error instanceof PyError)) throw error;
    return { faults: [{ span: error.span ?? [0, text.length], message: error.phrase }], uses: [] };
  }
}

const MOST_DOUBTS = 50;
const WORD = /[\p{L}\p{M}\p{N}_]+/gu;
const textOf = memoize((value: object) => stringifyJson(value as Value));
const samplesText = memoize((samples: readonly Value[]) => stringifyJson(List.from(samples)));

const quotedParts = memoize(({ rehearsal = '', fallback = '' }: NodeMeta) =>
  [...`${rehearsal} ${fallback}`.matchAll(/'[^']*'|"[^"]*"|[\p{L}\p{N}_]+=(?!=)/gu)].join(' '),
);

/** The texts in which the keys of outputs come up. Of an expression for a reply, that is its quoted parts. */
function* mentions(flow: Flow): Generator<string> {
  for (const value of flow.files.values())
    yield typeof value === 'object' && value ? textOf(value) : String(value);
  for (const node of flow.nodes) {
    const meta = metaOf(flow, node);
    if (meta.samples) yield samplesText(meta.samples);
    yield quotedParts(meta);
    yield textOf(node.attributes);
  }
}

function isMentioned(flow: Flow, name: string): boolean {
  // Scripts without spaces have no word edges, so only Latin letters beside the name rule a match out.
  const whole = new RegExp(`(?<!(?<!\\\\)\\w)${name.replace(/[^\p{L}\p{N}_]/gu, '.')}(?!\\w)`, 'u');
  for (const text of mentions(flow)) if (text.includes(name) && whole.test(text)) return true;
  return false;
}

/** Gives a function for the message about a name, if nothing in the game accounts for it. */
function doubter(flow: Flow): (name: string, node?: FlowNode) => Phrase | undefined {
  // A game's view has keys that only its rules know.
  if (flow.nodes.some((node) => node.type === 'Game')) return () => undefined;
  const known = new Map<string, boolean>();
  let doubts = 0;
  let words: Set<string> | undefined;
  return (name, node) => {
    if (!known.has(name)) known.set(name, doubts >= MOST_DOUBTS || isMentioned(flow, name));
    if (known.get(name) || ++doubts > MOST_DOUBTS) return undefined;
    const own = node ? [...inputsOf(node).keys(), ...bindingsOf(node).keys()] : [];
    const names = [...own, ...outputIdsOf(flow).map((id) => splitOutputId(id).className)];
    words ??= new Set([...mentions(flow)].flatMap((text) => text.match(WORD) ?? []));
    return unknownName(name, names, words);
  };
}

/** Only the fields that have something left to look into. */
const scansOf = memoize((meta: NodeMeta) =>
  META_CODE.flatMap(({ field, kind, names }) => {
    const { faults, uses } = scan(meta[field], kind);
    const others = uses.filter(({ name }) => !names.some((own) => own === name));
    return faults.length + others.length > 0 ? { field, faults, uses: others } : [];
  }),
);

export function presentationProblems(flow: Flow): Problem[] {
  const doubt = doubter(flow);
  const problems: Problem[] = [];
  const tell = (
    severity: Problem['severity'],
    field: string,
    { span, message }: TemplateFault,
    node?: FlowNode,
  ): void => {
    const where = { field, span, file: META_FILE };
    problems.push({ ...(node && errorAt(node, where, message)), severity, message, ...where });
  };
  const add = (field: string, { faults, uses }: Scan, node?: FlowNode): void => {
    for (const fault of faults) tell('error', field, fault, node);
    for (const { name, span } of uses) {
      const message = node && hasOwnName(node, name) ? undefined : doubt(name, node);
      if (message) tell('warning', field, { span, message }, node);
    }
  };
  for (const node of flow.nodes)
    for (const found of scansOf(metaOf(flow, node))) add(found.field, found, node);
  add('status', scan(flow.meta.status, 'template'));
  flow.meta.rules.forEach(({ expression }, index) => add(`rules.${index}`, scan(expression, 'expression')));
  return problems;
}
