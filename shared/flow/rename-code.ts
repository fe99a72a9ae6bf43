// Renames one name in expressions and templates, and refuses when that would change what they mean.
import { phrase, UserError } from '../phrase.ts';
import {
  freeNames,
  isIdentifier,
  renameName,
  renamePlaceholder,
  templateFields,
} from '../python/analysis.ts';
import { PyError } from '../python/index.ts';
import { isDict } from '../python/value.ts';
import { META_CODE, type CodeKind } from './code.ts';
import { metaOf, promptOf } from './resolve.ts';
import type { Flow, FlowNode, NodeMeta } from './types.ts';

export interface Renaming {
  readonly from: string;
  readonly to: string;
  /** The new name already means something else where this text is evaluated. */
  readonly hidden?: boolean;
}

export function nameTaken(name: string): UserError {
  return new UserError(
    phrase(
      `"${name}" is in use already. Choose another name.`,
      `“${name}”已被使用。请换一个名称。`,
      `「${name}」はすでに使われています。別の名前にしてください。`,
    ),
  );
}

export function refuseBadName(name: string): void {
  if (isIdentifier(name)) return;
  throw new UserError(
    phrase(
      `"${name}" can't be used in expressions. A name has letters, digits and _, starts with no digit, and is none of Python's own words.`,
      `“${name}”不能用在表达式中。名称只能含文字、数字和 _，不能以数字开头，也不能是 Python 的关键字。`,
      `「${name}」は式で使えません。名前に使えるのは文字・数字・_ で、数字では始められず、Python の予約語も使えません。`,
    ),
  );
}

/** Text that doesn't parse has no references that can be told from prose. */
function namesIn(text: string, kind: CodeKind): string[] {
  try {
    return (kind === 'template' ? templateFields(text) : freeNames(text)).map(({ name }) => name);
  } catch (error) {
    if (error instanceof PyError) return [];
    throw error;
  }
}

export function renameIn(text: string, kind: CodeKind, { from, to, hidden }: Renaming): string {
  if (!text.includes(from) || !namesIn(text, kind).includes(from)) return text;
  refuseBadName(to);
  if (hidden) throw nameTaken(to);
  return (kind === 'template' ? renamePlaceholder : renameName)(text, from, to);
}

/** Whether the node's output seems to have this key, going by its prompt, samples and expressions. */
function writesKey(flow: Flow, node: FlowNode, key: string): boolean {
  const { samples = [], rehearsal } = metaOf(flow, node);
  const prompt = node.type === 'Chat' ? promptOf(flow, node) : undefined;
  const templates = prompt && 'value' in prompt ? [...prompt.value.values()] : [];
  const own = node.type === 'Data' ? ['value', 'initial'].map((name) => node.attributes.get(name)) : [];
  return [...samples, ...templates, ...own, rehearsal].some((part) =>
    typeof part === 'string'
      ? [`"${key}":`, `'${key}':`].some((text) => part.includes(text))
      : isDict(part) && part.has(key),
  );
}

/** A node's entry in `playgraph.json` with the name changed wherever nothing nearer has taken it. */
export function renameInMeta(flow: Flow, node: FlowNode, renaming: Renaming): NodeMeta {
  let meta = metaOf(flow, node);
  for (const { field, kind, names } of META_CODE) {
    const text = meta[field];
    const isTaken = (name: string): boolean =>
      names.some((own) => own === name) || (field === 'show' && writesKey(flow, node, name));
    // A label sees its choice and nothing else.
    if (!text?.includes(renaming.from) || field === 'label' || isTaken(renaming.from)) continue;
    const renamed = renameIn(text, kind, { ...renaming, hidden: renaming.hidden || isTaken(renaming.to) });
    if (renamed !== text) meta = { ...meta, [field]: renamed };
  }
  return meta;
}
