import { joinPhrases, phrase, UserError } from '../phrase.ts';
import { isDict } from '../python/value.ts';
import { MAX_NODES } from './limits.ts';
import { EMPTY_META, metaRefusal, readMeta } from './meta.ts';
import { mayHoldNodes } from './node-file.ts';
import { pathsReadBy } from './node.ts';
import { cleanPath, fold, isSearched, META_FILE } from './paths.ts';
import { spellingIn } from './resolve.ts';
import { cannotRead, sourceOf } from './source.ts';
import type { Flow, GameTexts, Problem } from './types.ts';

export function refuseTooManyNodes(count: number): void {
  if (count <= MAX_NODES) return;
  throw new UserError(
    phrase(
      `The game would have ${count} nodes, and the limit is ${MAX_NODES}. Split it into smaller games.`,
      `游戏将有 ${count} 个节点，而上限是 ${MAX_NODES} 个。请拆分成较小的游戏。`,
      `ノードが ${count} 個になりますが、上限は ${MAX_NODES} 個です。小さなゲームに分けてください。`,
    ),
  );
}

const META_NOT_SAVED = phrase(
  'Until then, changes to positions, notes and presentation are not saved.',
  '在此之前，位置、便签和显示设置的改动不会被保存。',
  'それまで、位置・メモ・表示設定の変更は保存されません。',
);

/**
 * A game from its texts, however broken. `undecoded` are the files that the host could not give as text.
 * In `flow.unreadable`, an error means that the game itself may be incomplete. Any other file is a warning,
 * and fails only the node that reads it.
 */
export function readFlow(texts: GameTexts, undecoded: ReadonlyMap<string, Problem> = new Map()): Flow {
  const source = sourceOf(texts);
  const nodes = [...source.nodes.values()];
  refuseTooManyNodes(nodes.length);
  const read = new Set(nodes.flatMap(pathsReadBy).map((path) => fold(cleanPath(path) ?? '')));

  const unreadable = new Map(undecoded);
  for (const [file, error] of source.broken) {
    const severity = mayHoldNodes(file, texts.get(file)) ? 'error' : 'warning';
    unreadable.set(file, { severity, file, line: error.line, message: cannotRead(file, error.phrase) });
  }

  const files = new Map(source.values);
  for (const { path } of source.nodeFiles) files.delete(path);

  const metaFile = spellingIn(texts, META_FILE) ?? META_FILE;
  const metaValue = source.values.get(metaFile);
  const refusal = metaValue === undefined ? undefined : metaRefusal(metaValue);
  if (refusal) {
    unreadable.set(metaFile, { severity: 'error', file: metaFile, message: cannotRead(metaFile, refusal) });
  }
  files.delete(metaFile);

  for (const [file, problem] of unreadable) {
    if (fold(file) === META_FILE) {
      const message = joinPhrases([problem.message, META_NOT_SAVED]);
      unreadable.set(file, { ...problem, severity: 'error', message });
    } else if (read.has(fold(file)) || !isSearched(file)) {
      unreadable.set(file, { ...problem, severity: 'warning' });
    } else if (nodes.length === 0) unreadable.set(file, { ...problem, severity: 'error' });
  }

  const meta = isDict(metaValue) && !refusal ? readMeta(metaValue) : EMPTY_META;
  return { nodes, files, meta, unreadable, source: texts };
}

/** Throws if nodes or `playgraph.json` are missing from the flow because their file can't be read. */
export function refuseIncomplete(flow: Flow): void {
  const errors = [...flow.unreadable.values()].filter((problem) => problem.severity === 'error');
  if (errors.length === 0) return;
  throw new UserError(
    joinPhrases(
      errors.map((problem) => problem.message),
      '\n',
    ),
  );
}
