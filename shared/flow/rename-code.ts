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
import { isShadowedIn, META_CODE, type CodeKind } from './code.ts';
import type { NodeMeta } from './types.ts';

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

/** Renames in a node's templates and expressions in `playgraph.json`. */
export function renameInMeta(meta: NodeMeta, renaming: Renaming): NodeMeta {
  let result = meta;
  for (const code of META_CODE) {
    const text = meta[code.field];
    if (text === undefined || isShadowedIn(code, meta, renaming.from)) continue;
    const hidden = renaming.hidden || isShadowedIn(code, meta, renaming.to);
    const renamed = renameIn(text, code.kind, { ...renaming, hidden });
    if (renamed !== text) result = { ...result, [code.field]: renamed };
  }
  return result;
}
