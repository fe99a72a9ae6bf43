import {
  bindingsFieldOf,
  bindingsOf,
  hasOwnName,
  META_CODE,
  TEMPLATE_KEYS,
  type CodeKind,
} from '../flow/code.ts';
import { setAttribute, setMeta, setNodeMeta } from '../flow/edit.ts';
import { fieldsOf, inputsOf, outputIdOf, textEntries } from '../flow/node.ts';
import { renameIn } from '../flow/rename-code.ts';
import { metaOf, outputIdsOf, writersOf } from '../flow/resolve.ts';
import type { Flow, FlowNode, OutputId } from '../flow/types.ts';
import { constantKey, descendants, replaceSpans } from '../python/analysis.ts';
import { repr } from '../python/index.ts';
import { isDict, type Value } from '../python/value.ts';
import { classesOf } from './class-names.ts';
import { usesInExpression, usesInTemplate, type Holding, type Holdings } from './field-uses.ts';
import { tryParse } from './pattern.ts';
import { latestValue, previewSnapshot } from './preview.ts';
import { templatesOf } from './prompt.ts';
import { changePrompt, isAppended, setEntry, sharingPrompt, sourceAt } from './wire.ts';

/** Rewrites what reads a field of one output. All is read from the flow as it was before. */
class FieldRenamer {
  private readonly classes: ReadonlyMap<string, OutputId>;
  /** A status line may name the field by itself, if nothing else in the game has that name. */
  private readonly namedAlone: boolean;

  constructor(
    private readonly flow: Flow,
    private readonly id: OutputId,
    private readonly from: string,
    private readonly to: string,
  ) {
    this.classes = classesOf(flow);
    const snapshot = previewSnapshot(flow);
    const hasField = (other: OutputId): boolean => {
      const value = snapshot.outputs.has(other) && latestValue(flow, snapshot, { kind: 'output', id: other });
      return isDict(value) && value.has(from);
    };
    this.namedAlone =
      !this.classes.has(from) && !outputIdsOf(flow).some((other) => other !== id && hasField(other));
  }

  renamed(): Flow {
    const { status, rules } = this.flow.meta;
    return setMeta(
      this.flow.nodes.reduce((flow, node) => this.inMeta(this.inNode(flow, node), node), this.flow),
      {
        status: status && this.rewrite(status, 'template', this.inGame, this.namedAlone),
        rules: rules.map((rule) => {
          const expression = this.rewrite(rule.expression, 'expression', this.inGame, this.namedAlone);
          return expression === rule.expression ? rule : { ...rule, expression };
        }),
      },
    );
  }

  private readonly inGame: Holdings = (name) => (this.classes.get(name) === this.id ? 'entry' : undefined);

  private input(node: FlowNode, name: string): Holding {
    const path = inputsOf(node).get(name);
    const source = path === undefined ? undefined : sourceAt(this.flow, path);
    if (source?.kind !== 'output' || source.id !== this.id) return undefined;
    return isAppended(this.flow, source) ? 'history' : 'entry';
  }

  private own(node: FlowNode, name: string): Holding {
    const binding = bindingsOf(node).get(name);
    if (binding === undefined) return this.input(node, name);
    return usesInExpression(binding, (each) => this.input(node, each), this.from).holds;
  }

  private rewrite(text: string, kind: CodeKind, names: Holdings, alone = false): string {
    const { from, to } = this;
    if (!text.includes(from)) return text;
    const spans =
      kind === 'template' ? usesInTemplate(text, names, from) : usesInExpression(text, names, from).keys;
    const keyed = replaceSpans(
      text,
      spans.map((span) => [span, kind === 'template' ? to : repr(to)]),
    );
    return alone ? renameIn(keyed, kind, { from, to, hidden: this.classes.has(to) }) : keyed;
  }

  private inNode(flow: Flow, node: FlowNode): Flow {
    const own: Holdings = (name) => this.own(node, name);
    let result = flow;
    for (const [name, text] of bindingsOf(node)) {
      const next = this.rewrite(text, 'expression', (each) => this.input(node, each));
      if (next !== text) result = setEntry(result, node.key, bindingsFieldOf(node) ?? '', name, next);
    }
    for (const { name } of fieldsOf(node, 'expression')) {
      const text = textEntries(node.attributes).get(name);
      const next = text && this.rewrite(text, 'expression', own);
      if (next !== text) result = setAttribute(result, node.key, name, next);
    }
    const templates = textEntries(node.type === 'Chat' ? templatesOf(this.flow, node) : undefined);
    for (const name of TEMPLATE_KEYS) {
      const text = templates.get(name) ?? '';
      const next = this.rewrite(text, 'template', own);
      if (next !== text) result = changePrompt(result, node.key, (prompt) => new Map(prompt).set(name, next));
    }
    return result;
  }

  private inMeta(flow: Flow, node: FlowNode): Flow {
    const writes = outputIdOf(node) === this.id;
    const meta = metaOf(this.flow, node);
    const names: Holdings = (name) => {
      if (name === 'output' || name === 'samples')
        return writes ? (name === 'output' ? 'entry' : 'entries') : undefined;
      return hasOwnName(node, name) ? this.own(node, name) : this.inGame(name);
    };
    let result = flow;
    for (const { field, kind } of META_CODE) {
      const text = meta[field];
      if (!text || field === 'label') continue;
      const alone = (writes && field === 'show') || (this.namedAlone && !hasOwnName(node, this.from));
      const read = this.rewrite(text, kind, names, alone);
      const next = writes && kind === 'expression' ? this.inRecords(read) : read;
      if (next !== text) result = setNodeMeta(result, node.key, { [field]: next });
    }
    if (!writes) return result;
    const initial = node.attributes.get('initial');
    if (initial !== undefined) result = setAttribute(result, node.key, 'initial', this.inValue(initial));
    return meta.samples
      ? setNodeMeta(result, node.key, { samples: meta.samples.map((sample) => this.inValue(sample)) })
      : result;
  }

  /** A stand-in reply writes the field too. */
  private inRecords(text: string): string {
    const root = tryParse(text);
    const entries = (root ? descendants(root) : []).flatMap((part) =>
      part.kind === 'dict' ? part.entries : [],
    );
    const keys = entries.flatMap(({ key }) => (key && constantKey(key) === this.from ? [key.span] : []));
    return replaceSpans(
      text,
      keys.map((span) => [span, repr(this.to)]),
    );
  }

  private inValue(value: Value): Value {
    if (!isDict(value) || !value.has(this.from) || value.has(this.to)) return value;
    return new Map(Array.from(value, ([key, item]) => [key === this.from ? this.to : key, item]));
  }
}

/**
 * Given the fields that a node writes, before and after an edit: if one was renamed, its readers follow.
 * They stay if another node goes on writing the output under the old name.
 */
export function followFields(
  flow: Flow,
  node: FlowNode,
  before: readonly string[],
  after: readonly string[],
): Flow {
  const changed = before.flatMap((name, index) => (name === after[index] ? [] : index));
  const [from, to] = [before[changed[0] ?? -1], after[changed[0] ?? -1]];
  if (before.length !== after.length || changed.length !== 1 || !from || !to) return flow;
  const edited = sharingPrompt(flow, node);
  const isEdited = (writer: FlowNode): boolean => edited.some(({ key }) => key === writer.key);
  return [...new Set(edited.map(outputIdOf))]
    .filter((id) => writersOf(flow, id).every(isEdited))
    .reduce((result, id) => new FieldRenamer(result, id, from, to).renamed(), flow);
}
