import { bindingsOf, hasOwnName, TEMPLATE_KEYS } from '../../flow/code.ts';
import { memoize } from '../../flow/memo.ts';
import { classOf, fieldsOf, inputsOf, outputIdOf, outputModeOf } from '../../flow/node.ts';
import { metaOf, outputIdsOf, promptOf, resolveInput, writersOf } from '../../flow/resolve.ts';
import type { Flow, FlowNode, OutputId } from '../../flow/types.ts';
import { parseExpression } from '../../python/analysis.ts';
import { PyError } from '../../python/error.ts';
import { parseTemplate } from '../../python/syntax/template.ts';
import type { Value } from '../../python/value.ts';
import { APPENDED_KEY } from '../snapshot.ts';
import { exampleIn, promptText } from './example.ts';
import { judged } from './conditions.ts';
import { type Names, noteSpec, read } from './read-expression.ts';
import { settle } from './settle.ts';
import { Shape } from './shape.ts';
import {
  fieldOf,
  itemsOf,
  known,
  lookUp,
  mark,
  requireItems,
  sequenceOf,
  shapesIn,
  type Symbols,
  textOf,
  union,
} from './symbols.ts';

/** The second pass sees what the first found in outputs that feed back into themselves. */
const PASSES = 2;
const DEEPEST_CHAIN = 40;

/** What the flow asks of each Chat output's replies. */
export const demandsOf = memoize((flow: Flow): ReadonlyMap<OutputId, Shape> =>
  new FlowReader(flow).readAll(),
);

function readSource(source: Value | undefined, names: Names): Symbols {
  try {
    return typeof source === 'string' ? read(parseExpression(source), names) : [];
  } catch (error) {
    if (error instanceof PyError) return [];
    throw error;
  }
}

function readTemplate(template: Value | undefined, names: Names): void {
  for (const part of typeof template === 'string' ? parseTemplate(template).parts : []) {
    if (typeof part === 'string') continue;
    const value = part.accessors.reduce(
      (symbols, { key }) => lookUp(symbols, known(key), true),
      names(part.name),
    );
    const spec = part.spec?.parts.at(-1);
    if (typeof spec === 'string' && !part.conversion) noteSpec(value, spec);
  }
}

class FlowReader {
  private readonly replies = new Map<OutputId, Shape>();
  /** What each node writes, as far as it is known. */
  private readonly written = new Map<FlowNode, Symbols>();
  private readonly entries = new Map<OutputId, Symbols>();
  private readonly visited = new Set<FlowNode | OutputId>();
  private readonly classes: ReadonlyMap<string, OutputId>;
  private depth = 0;

  constructor(private readonly flow: Flow) {
    this.classes = new Map(outputIdsOf(flow).map((id) => [classOf(writersOf(flow, id)[0] as FlowNode), id]));
  }

  readAll(): ReadonlyMap<OutputId, Shape> {
    const { nodes, meta } = this.flow;
    for (let pass = 0; pass < PASSES; pass++) {
      this.visited.clear();
      for (const node of nodes) this.visit(node);
    }
    for (const node of nodes) this.readPresentation(node);
    readTemplate(meta.status, this.gameNames);
    for (const { expression } of meta.rules) readSource(expression, this.classNames);
    settle([...this.replies.values()]);
    return this.replies;
  }

  /** One entry of an output: a reply, an answer or a Data node's value. */
  private entryOf(id: OutputId): Symbols {
    const writers = writersOf(this.flow, id);
    if (writers[0]?.type === 'Chat') {
      if (!this.replies.has(id)) this.replies.set(id, new Shape());
      return [this.replies.get(id) as Shape];
    }
    if (!this.visited.has(id)) {
      this.visited.add(id);
      const initials = writers.flatMap(({ attributes }) =>
        attributes.has('initial') ? known(attributes.get('initial') ?? null) : [],
      );
      const gather = (): Symbols => union([initials, ...writers.map((node) => this.written.get(node) ?? [])]);
      this.entries.set(id, gather());
      for (const node of writers) this.visit(node);
      this.entries.set(id, gather());
    }
    return this.entries.get(id) ?? [];
  }

  private inputOf(path: string | undefined): Symbols {
    const input = path === undefined ? undefined : resolveInput(this.flow, path);
    if (input?.kind !== 'output') return input?.kind === 'file' ? known(input.value) : [];
    const entry = this.entryOf(input.id);
    const [writer] = writersOf(this.flow, input.id);
    if (!writer || outputModeOf(writer) !== 'append') return entry;
    return [{ kind: 'table', fields: new Map([[APPENDED_KEY, sequenceOf(entry)]]), others: [] }];
  }

  private namesOf(node: FlowNode): Names {
    const inputs: Names = (name) => this.inputOf(inputsOf(node).get(name));
    const bound = new Map([...bindingsOf(node)].map(([name, source]) => [name, readSource(source, inputs)]));
    return (name) => bound.get(name) ?? inputs(name);
  }

  private visit(node: FlowNode): void {
    if (this.visited.has(node) || this.depth >= DEEPEST_CHAIN) return;
    this.visited.add(node);
    this.depth++;
    const names = this.namesOf(node);
    const value = union(
      fieldsOf(node, 'expression').map(({ name }) => readSource(node.attributes.get(name), names)),
    );
    if (node.type === 'Judgement') judged(value);
    if (node.type === 'Data') this.written.set(node, value);
    if (node.type === 'Interact') {
      requireItems(mark(value, 'list'));
      mark(
        value.flatMap((symbol) => (symbol.kind === 'sequence' ? (symbol.origins ?? []) : symbol)),
        'choices',
      );
      this.written.set(
        node,
        union([itemsOf(value), node.attributes.get('free_text') === true ? textOf([]) : []]),
      );
    }
    const prompt = node.type === 'Chat' ? promptOf(this.flow, node) : undefined;
    if (prompt && 'value' in prompt) {
      for (const key of TEMPLATE_KEYS) readTemplate(prompt.value.get(key), names);
    } else if (prompt?.output) {
      for (const key of TEMPLATE_KEYS) mark(fieldOf(this.entryOf(prompt.output), key, true), 'text');
    }
    this.depth--;
  }

  private readPresentation(node: FlowNode): void {
    const { show, label, question } = metaOf(this.flow, node);
    if (!show && !label && !question) return;
    const own = this.namesOf(node);
    const output = node.type === 'Chat' ? this.entryOf(outputIdOf(node)) : (this.written.get(node) ?? []);
    const example = exampleIn(promptText(this.flow, node));
    const outer: Names = (name) => union([own(name), this.gameNames(name)]);
    // A name that nothing else gives can only be a key of the output.
    const withKeys =
      (ownName: string, others: Names): Names =>
      (name) => {
        if (name === ownName) return output;
        const isOwnKey = example?.has(name) || shapesIn(output).some((shape) => shape.keys.has(name));
        if (isOwnKey) return fieldOf(output, name, false);
        const found = others(name);
        return found.length > 0 || hasOwnName(node, name) || this.classes.has(name)
          ? found
          : fieldOf(output, name, false);
      };
    readTemplate(show, withKeys('output', outer));
    readTemplate(
      label,
      withKeys('choice', () => []),
    );
    readTemplate(question, outer);
  }

  private readonly classNames: Names = (name) => {
    const id = this.classes.get(name);
    return id === undefined ? [] : this.entryOf(id);
  };

  /** Each class's latest entry, then the keys that those entries are known to have. */
  private readonly gameNames: Names = (name) => {
    if (this.classes.has(name)) return this.classNames(name);
    const entries = [...this.replies.values(), ...[...this.entries.values()].flat()];
    return fieldOf(
      entries.filter((symbol) => symbol.kind !== 'shape' || symbol.keys.has(name)),
      name,
      false,
    );
  };
}
