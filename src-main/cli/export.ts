import { Option, type Command } from 'commander';
import { checkFlow } from '../../shared/flow/check/index.ts';
import { additionsRefusal, FORMATS, LAYOUTS, lossesOf, startHint } from '../../shared/flow/export/index.ts';
import type { Flow } from '../../shared/flow/types.ts';
import { UserError, verbatim } from '../../shared/phrase.ts';
import { exportGame, type ExportOptions } from '../host/export/export-game.ts';
import { loadFlow } from '../host/folder/index.ts';
import { problemLine } from './check.ts';
import { printable } from './terminal.ts';
import { examples, UsageError } from './usage.ts';

function imagetchaReport(flow: Flow, options: ExportOptions): string[] {
  const losses = lossesOf(flow, options).map((loss) => `  ${loss.en}`);
  const kept = additionsRefusal(flow)?.en.split('\n') ?? [];
  return [
    startHint(flow)?.en ?? '',
    ...(kept.length > 0
      ? ['Kept, so the export runs only in Playgraph:', ...kept.map((line) => `  ${line}`)]
      : []),
    ...(losses.length > 0 ? ['Not carried over:', ...losses] : []),
  ];
}

function run(given: string, options: ExportOptions, command: Command): void {
  const isImagetcha = options.format === 'imagetcha';
  if (options.out.trim() === '') throw new UsageError('--out needs a path.');
  if (!isImagetcha && command.getOptionValueSource('layout') === 'cli') {
    throw new UsageError('--layout is only for --format imagetcha.');
  }
  const { dir, flow } = loadFlow(given);
  const refusal = isImagetcha && !options.keepAdditions ? additionsRefusal(flow) : undefined;
  if (refusal) {
    const advice =
      'Nothing was exported. Add --keep-additions to export them all the same, or use --format html.';
    throw new UserError(verbatim(`${refusal.en}\n${advice}`));
  }
  exportGame(dir, flow, options);
  const lines = [`Exported to ${options.out}.`, ...(isImagetcha ? imagetchaReport(flow, options) : [])];
  console.log(printable(lines.join('\n')));
  const errors = checkFlow(flow).filter((problem) => problem.severity === 'error');
  if (errors.length === 0) return;
  const warnings = errors.map((problem) => problemLine({ ...problem, severity: 'warning' }));
  console.error(["The game's errors are in the export too:", ...warnings].join('\n'));
}

export function register(program: Command): void {
  program
    .command('export')
    .description('Export a game for ImaGetCha, as one playable HTML file, or as a Mermaid chart.')
    .argument('<dir>', "the game's folder")
    .requiredOption('--out <path>', 'a folder for imagetcha, else a file; outside the game')
    .addOption(new Option('--format <format>', 'what to write').choices(FORMATS).default('imagetcha'))
    .addOption(
      new Option('--layout <layout>', 'how imagetcha stores the nodes').choices(LAYOUTS).default('by-type'),
    )
    .option('--keep-additions', "export Data and Game nodes and free_text, which ImaGetCha can't run", false)
    .addHelpText(
      'after',
      examples(
        'playgraph export my-game --out for-imagetcha',
        'playgraph export my-game --out for-imagetcha --layout file-per-node',
        'playgraph export my-game --out my-game.html --format html',
        'playgraph export my-game --out my-game.mmd --format mermaid',
      ),
    )
    .action(run);
}
