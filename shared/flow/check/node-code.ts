// A node's inputs, expressions and prompt, checked against each other and against the files that it reads.
import { GAME_NAMES, rulesOf } from '../../games/index.ts';
import { NODE_KINDS } from '../../nodes/index.ts';
import { joinPhrases, phrase, UserError, type Phrase } from '../../phrase.ts';
import {
  BUILTIN_NAMES,
  evaluate,
  formatTemplate,
  PyError,
  RANDOM_NAMES,
  toValue,
  typeName,
} from '../../python/index.ts';
import { isList, type Value } from '../../python/value.ts';
import { randomFor } from '../../random.ts';
import { bindingsFieldOf, bindingsOf, TEMPLATE_KEYS } from '../code.ts';
import { nearMatch, suggesting } from '../near.ts';
import { fieldsOf, inputsOf, pathsReadBy, promptPathOf } from '../node.ts';
import { outputIdsOf, promptOf, resolveInput, writersOf } from '../resolve.ts';
import type { Flow, FlowNode, OutputId, Problem } from '../types.ts';
import { follow, needsWrite, shapeOf, UNKNOWN, type Known } from './known.ts';
import { readExpression, type Reading } from './lookups.ts';
import { cacheBy, errorAt, listed, warningAt, type Where } from './problem.ts';
import { readTemplate } from './templates.ts';

export interface CodeReport {
  readonly problems: readonly Problem[];
  /** The outputs without which the node fails. */
  readonly needs: readonly { readonly id: OutputId; readonly where: Where }[];
}

type Names = ReadonlyMap<string, Known>;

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

class Checker {
  readonly problems: Problem[] = [];
  readonly needs: { id: OutputId; where: Where }[] = [];

  constructor(
    private readonly flow: Flow,
    private readonly node: FlowNode,
  ) {}

  run(): CodeReport {
    const { node } = this;
    const inputs = new Map(Array.from(inputsOf(node), ([name, path]) => [name, this.input(name, path)]));
    if (NODE_KINDS[node.type].drawsRandomly) {
      for (const name of RANDOM_NAMES) if (!inputs.has(name)) inputs.set(name, UNKNOWN);
    }
    const bindings = new Map<string, Known>();
    for (const [name, source] of bindingsOf(node)) {
      bindings.set(name, this.expression(`${bindingsFieldOf(node)}.${name}`, source, inputs));
    }
    const names = new Map([...inputs, ...bindings]);
    for (const { name: field, required } of fieldsOf(node, 'expression')) {
      const source = node.attributes.get(field);
      if (typeof source !== 'string' || (source === '' && !required)) continue;
      const known = this.expression(field, source, names);
      if (field === 'choices') this.choices(source, known);
      if (field === 'action_input' && node.attributes.get('action') === 'start')
        this.setup(source, known, names);
    }
    if (fieldsOf(node, 'prompt').length > 0) this.prompt(bindings);
    return { problems: this.problems, needs: this.needs };
  }

  private error(where: Where, message: Phrase): void {
    this.problems.push(errorAt(this.node, where, message));
  }

  /** Runs something that may find fault with the game, and tells the fault. */
  private attempt<Result>(where: Where, action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.error({ span: error instanceof PyError ? error.span : undefined, ...where }, error.phrase);
      return undefined;
    }
  }

  private input(name: string, path: string, field = `input.${name}`): Known {
    const input = resolveInput(this.flow, path);
    if (input.kind === 'file') return { kind: 'fixed', value: input.value, file: input.path };
    if (input.kind !== 'output') {
      const unreadable = [...this.flow.unreadable.values()].find(({ message }) => message === input.message);
      const problem = errorAt(this.node, { field, file: unreadable?.file }, input.message);
      this.problems.push(unreadable?.line ? { ...problem, line: unreadable.line } : problem);
      return UNKNOWN;
    }
    const writers = writersOf(this.flow, input.id);
    if (writers.length > 0) return { kind: 'output', id: input.id, shape: shapeOf(writers) };
    const nobody = phrase(
      `No node writes ${path}: it would be the output of ${input.id}.`,
      `没有节点写入 ${path}：它应是 ${input.id} 的输出。`,
      `${path} を書き込むノードがありません（${input.id} の出力のはずです）。`,
    );
    const className = input.id.slice(input.id.indexOf('/'));
    const outputs = outputIdsOf(this.flow);
    this.error(
      { field },
      suggesting(nobody, outputs.find((id) => id.endsWith(className)) ?? nearMatch(input.id, outputs)),
    );
    return UNKNOWN;
  }

  private expression(field: string, source: string, names: Names): Known {
    const reading = this.attempt({ field }, () => readExpression(source));
    let result = UNKNOWN;
    const told = new Set<string>();
    for (const lookup of reading?.lookups ?? []) {
      const { name, span, keys, certain } = lookup;
      const known = names.get(name);
      if (!known) {
        if (!BUILTINS.has(name) && !told.has(name)) this.error({ field, span }, this.unknown(name, names));
        told.add(name);
        continue;
      }
      const found = follow(known, keys);
      if ('message' in found) {
        const { key, span: keySpan } = found.key;
        if (!certain && (typeof key === 'number' || reading?.tested.has(key))) continue;
        this.problems.push(
          (certain && !found.doubtful ? errorAt : warningAt)(
            this.node,
            { field, span: keySpan },
            found.message,
          ),
        );
        continue;
      }
      if (reading?.isLookup) result = found;
      if (
        certain &&
        known.kind === 'output' &&
        needsWrite(known.shape, keys) &&
        !this.needs.some(({ id }) => id === known.id)
      ) {
        this.needs.push({ id: known.id, where: { field, span } });
      }
    }
    return reading && isPlainLiteral(reading)
      ? { kind: 'fixed', value: toValue(evaluate(source, () => undefined)), file: '' }
      : result;
  }

  private unknown(name: string, names: Names): Phrase {
    if (bindingsOf(this.node).has(name)) {
      const field = bindingsFieldOf(this.node);
      return phrase(
        `Unknown name "${name}": an entry of ${field} sees the inputs, but not the other entries.`,
        `未知的名称“${name}”：${field} 中的条目只能使用输入，不能使用其他条目。`,
        `「${name}」はここでは使えません。${field} の項目から見えるのは入力だけで、他の項目は見えません。`,
      );
    }
    return unknownName(name, [...names.keys()], BUILTINS);
  }

  private choices(source: string, known: Known): void {
    if (known.kind !== 'fixed') return;
    const { value } = known;
    if (isList(value) && (value.length > 0 || this.node.attributes.get('free_text') === true)) return;
    const given = isList(value) ? '[]' : typeName(value);
    const message = phrase(
      `The choices must be a list that isn't empty, but this gives ${given}.`,
      `选项必须是非空列表，但这里得到的是 ${given}。`,
      `選択肢は空でないリストでなければなりませんが、これは ${given} になります。`,
    );
    this.error({ field: 'choices', span: [0, source.length] }, message);
  }

  /** A set-up that depends on files alone is put to the game's own rules. */
  private setup(source: string, known: Known, names: Names): void {
    const game = GAME_NAMES.find((name) => name === this.node.attributes.get('game'));
    if (!game || this.problems.length > 0) return;
    const used = readExpression(source).lookups.flatMap(({ name }) => names.get(name) ?? []);
    if (!used.every((each) => each.kind === 'fixed')) return;
    const file = known.kind === 'fixed' ? known.file || undefined : used[0]?.file;
    this.attempt({ field: 'action_input', file }, () => {
      const setup = toValue(evaluate(source, (name) => fixedValue(names.get(name))));
      rulesOf(game).start(setup, randomFor(0, 0, 'check'));
    });
  }

  private prompt(bindings: Names): void {
    const prompt = promptOf(this.flow, this.node);
    if ('problem' in prompt) {
      const [written, path] = [this.node.attributes.get('prompt'), promptPathOf(this.node) ?? ''];
      const isInput = typeof written === 'string' && inputsOf(this.node).has(written);
      const { kind } = resolveInput(this.flow, path);
      if (isInput && kind !== 'file') return;
      if (kind === 'output' || kind === 'unreadable') this.input('', path, 'prompt');
      else this.error({ field: 'prompt' }, prompt.problem);
      return;
    }
    for (const key of TEMPLATE_KEYS) {
      const text = prompt.value.get(key);
      const where = { field: `prompt.${key}`, file: prompt.file };
      if (typeof text === 'string') this.template(where, text, bindings);
      else {
        const missing = phrase(
          `The prompt needs "${key}", as a text.`,
          `提示词需要文本形式的“${key}”。`,
          `プロンプトには文字列の「${key}」が必要です。`,
        );
        const slip = nearMatch(
          key,
          [...prompt.value.keys()].filter((other) => !TEMPLATE_KEYS.some((known) => known === other)),
        );
        const hint =
          slip &&
          phrase(
            `Is "${slip}" meant to be it?`,
            `“${slip}”是不是拼错了？`,
            `「${slip}」はその書き間違いではありませんか？`,
          );
        this.error(where, joinPhrases([missing, hint || undefined]));
      }
    }
  }

  private template(where: Where, text: string, bindings: Names): void {
    const written = this.node.attributes.get(bindingsFieldOf(this.node) ?? '');
    const isBound = (name: string): boolean => written instanceof Map && written.has(name);
    const { placeholders, faults } = readTemplate(text, isBound);
    for (const { span, message } of faults) this.error({ ...where, span }, message);
    for (const { name, span, spec } of placeholders) {
      const value = fixedValue(bindings.get(name));
      if (!isBound(name)) this.error({ ...where, span }, unbound(name, [...bindings.keys()]));
      else if (value !== undefined && span[1] - span[0] > name.length + 2 && (spec?.parts.length ?? 0) < 2) {
        this.attempt({ ...where, span }, () => formatTemplate(text.slice(...span), () => value));
      }
    }
  }
}

function isPlainLiteral({ root }: Reading): boolean {
  return root.kind === 'constant' || (root.kind === 'list' && root.items.length === 0);
}

function fixedValue(known: Known | undefined): Value | undefined {
  return known?.kind === 'fixed' ? known.value : undefined;
}

function unbound(name: string, bound: readonly string[]): Phrase {
  return suggesting(
    phrase(
      `The placeholder {${name}} is unbound: prompt_input has no "${name}".`,
      `占位符 {${name}} 没有绑定：prompt_input 中没有“${name}”。`,
      `プレースホルダー {${name}} に値がありません。prompt_input に「${name}」がありません。`,
    ),
    nearMatch(name, bound),
    phrase(
      'Add it there, or double the braces to keep them as text.',
      '请添加它，或把花括号写两次以保留为正文。',
      '追加するか、本文として残すなら波かっこを二重にしてください。',
    ),
  );
}

/** All that a path's check depends on. A fault's suggestion depends on the rest of the game. */
function basisOf(flow: Flow, path: string): unknown {
  const input = resolveInput(flow, path);
  if (input.kind === 'file') return input.value;
  const writers = input.kind === 'output' ? writersOf(flow, input.id) : [];
  return writers.length > 0 ? shapeOf(writers) : `${flow.nodes.length} ${flow.files.size} ${input.kind}`;
}

const cached = cacheBy<FlowNode, CodeReport>();

export function codeReport(flow: Flow, node: FlowNode): CodeReport {
  const basis = pathsReadBy(node).map((path) => basisOf(flow, path));
  return cached(node, basis, () => new Checker(flow, node).run());
}
