import { basename } from 'node:path';
import {
  imagetchaTexts,
  mermaidOf,
  refuseUnexportable,
  type Format,
  type ImagetchaOptions,
} from '../../../shared/flow/export/index.ts';
import type { Flow } from '../../../shared/flow/types.ts';
import { destinationOf, writeFileExport, writeFolderExport } from './destination.ts';
import { htmlOf } from './html.ts';

export interface ExportOptions extends ImagetchaOptions {
  readonly format: Format;
  readonly out: string;
}

/** Writes an export of the game in `dir`, and gives its path. */
export function exportGame(dir: string, flow: Flow, options: ExportOptions): string {
  refuseUnexportable(flow, options.format);
  const path = destinationOf(options.out, dir);
  if (options.format === 'imagetcha') writeFolderExport(path, imagetchaTexts(flow, options));
  else if (options.format === 'mermaid') writeFileExport(path, mermaidOf(flow), (words) => `%% ${words}`);
  else writeFileExport(path, htmlOf(flow, basename(dir)), (words) => `<!-- ${words} -->`);
  return path;
}
