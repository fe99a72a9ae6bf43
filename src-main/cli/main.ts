#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { describeError } from '../host/errors.ts';
import { printable } from './terminal.ts';
import { examples, UsageError } from './usage.ts';

/** A command's code is loaded only when it is named, which keeps start-up short. */
const COMMANDS = new Map<string, () => Promise<{ register(program: Command): void }>>([
  ['open', () => import('./open.ts')],
  ['new', () => import('./new.ts')],
  ['check', () => import('./check.ts')],
  ['run', () => import('./run.ts')],
  ['replay', () => import('./replay.ts')],
  ['eval', () => import('./eval.ts')],
  ['export', () => import('./export.ts')],
  ['playtest', () => import('./playtest.ts')],
  ['serve', () => import('./serve.ts')],
  ['escape', () => import('./escape.ts')],
  ['werewolf', () => import('./werewolf.ts')],
]);

/** `playgraph`, `playgraph my-game` and `playgraph --browser` all mean `open`. A mistyped command does not. */
function withDefaultCommand(args: string[]): string[] {
  const [first] = args;
  if (first === undefined) return ['open'];
  if (COMMANDS.has(first) || ['help', '-h', '--help', '-V', '--version'].includes(first)) return args;
  return first.startsWith('-') || /[\\/]/.test(first) || existsSync(first) ? ['open', ...args] : args;
}

async function main(args: string[]): Promise<void> {
  const program = new Command('playgraph')
    .description('A studio for games driven by language models. With no command, opens the editor.')
    .version(version)
    .exitOverride()
    .configureOutput({ writeErr: (text) => process.stderr.write(printable(text)) })
    .showHelpAfterError('Add --help for the usage and examples.')
    .addHelpText(
      'after',
      examples(
        'playgraph new adventure my-game    start from a template',
        'playgraph run my-game              play it in the terminal',
        'playgraph open my-game             edit it',
        'playgraph run --help               the options of one command',
      ),
    );
  const [first = ''] = args;
  if (first !== '--version' && first !== '-V') {
    const named = COMMANDS.get(first);
    const loaders = named ? [named] : [...COMMANDS.values()];
    for (const command of await Promise.all(loaders.map((load) => load()))) command.register(program);
  }
  await program.parseAsync(args, { from: 'user' });
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const message = error instanceof UsageError ? error.message : describeError(error).en;
  process.stderr.write(`error: ${printable(message)}\n`);
  if (process.env.PLAYGRAPH_DEBUG) console.error(error);
  return error instanceof UsageError ? 2 : 1;
}

// A reader such as `head` may close the pipe early; that is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? undefined : report(error)),
);
process.on('uncaughtException', (error) => process.exit(report(error)));

main(withDefaultCommand(process.argv.slice(2))).catch((error: unknown) => {
  process.exitCode = report(error);
});
