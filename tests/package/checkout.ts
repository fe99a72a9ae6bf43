import { execFile } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT, tempDir } from '../support/cli.ts';

/** Runs a program to its end and gives what it printed. The outer npm's settings for this package don't follow it. */
export async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|NODE_ENV$)/.test(name),
    ),
  );
  return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
}

/** A repository with the working tree as its one commit, so that packing it never rebuilds `dist/` under other tests. */
export async function freshCheckout(): Promise<string> {
  const dir = tempDir();
  const files = (
    await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')
  ).split('\0');
  for (const file of files)
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(dir, file));
  await run(dir, 'git', 'init', '--quiet');
  await run(dir, 'git', 'add', '--all');
  await run(
    dir,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '--quiet',
    '--message=Test',
  );
  return dir;
}
