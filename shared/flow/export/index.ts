import { UserError } from '../../phrase.ts';
import { NO_NODES } from '../check/files.ts';
import { nameOf, pathsReadBy } from '../node.ts';
import { refuseIncomplete } from '../read.ts';
import { metaOf, resolveInput, startOf } from '../resolve.ts';
import type { Flow, GameTexts } from '../types.ts';
import { layOut, withMetaFile } from './layouts.ts';

export { additionsRefusal, imagetchaTexts, lossesOf, startHint, type ImagetchaOptions } from './imagetcha.ts';
export { LAYOUTS, type Layout } from './layouts.ts';
export { mermaidOf } from './mermaid.ts';

export const FORMATS = ['imagetcha', 'html', 'mermaid'] as const;
export type Format = (typeof FORMATS)[number];

/** Throws if an export would silently lack part of the game. Other errors are the author's to weigh. */
export function refuseUnexportable(flow: Flow, format: Format): void {
  refuseIncomplete(flow);
  if (flow.nodes.length === 0) throw new UserError(NO_NODES);
  for (const path of format === 'mermaid' ? [] : flow.nodes.flatMap(pathsReadBy)) {
    const input = resolveInput(flow, path);
    if (input.kind !== 'file' && input.kind !== 'output') throw new UserError(input.message);
  }
}

/** What a player needs of a game: none of the author's comments, notes, positions, rules or names of models. */
export function playerTexts(flow: Flow): GameTexts {
  const nodes = new Map(
    flow.nodes.map((node) => [
      nameOf(node),
      { ...metaOf(flow, node), position: undefined, model: undefined },
    ]),
  );
  const meta = { ...flow.meta, start: startOf(flow).name, nodes, notes: [], groups: [], rules: [] };
  return withMetaFile(layOut(flow, 'list'), meta);
}
