// The templates and expressions in `playgraph.json`. They may use any key of any output, and a model's keys
// can't be known, so a name is doubted only if the game mentions it nowhere.
import { PyError } from '../../python/index.ts';
import { stringifyJson } from '../../python/json.ts';
import { List, type Value } from '../../python/value.ts';
import { bindingsOf, META_CODE, type CodeKind } from '../code.ts';
import { memoize } from '../memo.ts';
import { nearMatch } from '../near.ts';
import { inputsOf, splitOutputId } from '../node.ts';
import { META_FILE } from '../paths.ts';
import { metaOf, outputIdsOf } from '../resolve.ts';
import type { Flow, FlowNode, Problem } from '../types.ts';
import { readExpression } from './lookups.ts';
import { BUILTINS, unknownName } from './node-code.ts';
import { cacheBy, errorAt } from './problem.ts';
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

const WORD = /[\p{L}\p{M}\p{N}_]+/gu;
const textOf = memoize((value: object) => stringifyJson(value as Value));
const samplesText = memoize((samples: readonly Value[]) => stringifyJson(List.from(samples)));

/** The texts in which the keys of outputs come up. Of an expression for a reply, that is its quoted parts. */
function* mentions(flow: Flow): Generator<string> {
  for (const node of flow.nodes) {
    const { samples, rehearsal = '', fallback = '' } = metaOf(flow, node);
    if (samples) yield samplesText(samples);
    if (rehearsal || fallback)
      yield `${rehearsal} ${fallback}`.match(/'[^']*'|"[^"]*"|[\p{L}\p{N}_]+=(?!=)/gu)?.join(' ') ?? '';
    yield textOf(node.attributes);
  }
  for (const value of flow.files.values())
    yield typeof value === 'object' && value ? textOf(value) : String(value);
}

/** Gives the message for a name that nothing in the game accounts for. */
function doubter(flow: Flow): (name: string, own: readonly string[]) => Problem['message'] | undefined {
  // A game's view has keys that only its rules know.
  if (flow.nodes.some((node) => node.type === 'Game')) return () => undefined;
  const classes = outputIdsOf(flow).map((id) => splitOutputId(id).className);
  const mentioned = new Map(classes.map((name) => [name, true]));
  let words: Set<string> | undefined;
  const isMentioned = (name: string): boolean => {
    const whole = new RegExp(`(?<!(?<!\\\\)\\w)${name.replace(/[^\p{L}\p{N}_]/gu, '.')}(?!\\w)`, 'u');
    for (const text of mentions(flow)) if (text.includes(name) && whole.test(text)) return true;
    return false;
  };
  return (name, own) => {
    if (own.includes(name)) return undefined;
    if (!mentioned.has(name)) mentioned.set(name, isMentioned(name));
    if (mentioned.get(name)) return undefined;
    words ??= new Set([...mentions(flow)].flatMap((text) => text.match(WORD) ?? []));
    const match = nearMatch(name, [...own, ...classes]) ?? nearMatch(name, words);
    return unknownName(name, match === undefined ? [...own, ...classes] : [match]);
  };
}

const cachedScans = cacheBy<FlowNode, Scan[]>();

export function presentationProblems(flow: Flow): Problem[] {
  const doubt = doubter(flow);
  const problems: Problem[] = [];
  const add = (
    field: string,
    { faults, uses }: Scan,
    own: () => readonly string[],
    node?: FlowNode,
  ): void => {
    const tell = (severity: Problem['severity'], { span, message }: TemplateFault): void => {
      const where = { field, span, file: META_FILE };
      problems.push({ ...(node && errorAt(node, where, message)), severity, message, ...where });
    };
    for (const fault of faults) tell('error', fault);
    for (const { name, span } of uses) {
      const message = doubt(name, own());
      if (message) tell('warning', { span, message });
    }
  };

  for (const node of flow.nodes) {
    const meta = metaOf(flow, node);
    const texts = META_CODE.map(({ field }) => meta[field]);
    if (texts.every((text) => !text)) continue;
    const scans = cachedScans(node, texts, () =>
      META_CODE.map(({ kind }, index) => scan(texts[index], kind)),
    );
    META_CODE.forEach(({ field, names }, index) => {
      const own = (): string[] => [...names, ...inputsOf(node).keys(), ...bindingsOf(node).keys()];
      add(field, scans[index] as Scan, own, node);
    });
  }
  add('status', scan(flow.meta.status, 'template'), () => []);
  flow.meta.rules.forEach(({ expression }, index) =>
    add(`rules.${index}`, scan(expression, 'expression'), () => []),
  );
  return problems;
}
