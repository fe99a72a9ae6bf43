import { splitOutputId } from '../flow/node.ts';
import { baseName } from '../flow/paths.ts';
import { isIdentifier } from '../python/analysis.ts';
import { BUILTIN_NAMES, RANDOM_NAMES } from '../python/index.ts';
import { APPENDED_KEY } from '../runtime/snapshot.ts';
import { LOOP_NAMES, type Pick, type Source } from './model.ts';

const PROVIDED = new Set([...BUILTIN_NAMES, ...RANDOM_NAMES]);
const RESERVED = new Set([...PROVIDED, ...LOOP_NAMES, 'samples', 'bot_move', 'output']);

/** Whether an expression can use the name with no input for it. */
export function isProvided(name: string): boolean {
  return PROVIDED.has(name);
}

/** A name that Python accepts and that hides nothing, as near to `words` as can be. */
export function nameFrom(words: string): string {
  const name = words
    .normalize('NFKC')
    .replace(/\P{ID_Continue}+/gu, '_')
    .replace(/^_+|_+$/g, '');
  return [name, name && `${name}_value`, name && `value_${name}`].find(isUsable) ?? 'value';
}

function isUsable(name: string): boolean {
  return isIdentifier(name) && !RESERVED.has(name);
}

/** A class, or a file's name without its ending. */
export function sourceName(source: Source): string {
  return source.kind === 'output'
    ? splitOutputId(source.id).className
    : baseName(source.path).replace(/\.json$/i, '');
}

/** What to call a picked value, such as `event`, `event_mood` or `recent_event`. */
export function pickName({ source, path, entries }: Pick): string {
  const keys = [...path, ...(entries?.field ?? [])].filter(
    (step) => typeof step === 'string' && step !== APPENDED_KEY,
  );
  const parts = [sourceName(source), ...keys.slice(-1)];
  const name = source.kind === 'file' ? String(parts.at(-1)) : parts.join('_');
  if (!entries || entries.take === 'latest') return nameFrom(name);
  return nameFrom(entries.take === 'count' ? `${name}_count` : `${entries.take}_${name}`);
}
