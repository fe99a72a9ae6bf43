// Small games for tests, written as plain objects.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { readFlow } from '../../shared/flow/read.ts';
import { findNode } from '../../shared/flow/resolve.ts';
import type { Flow } from '../../shared/flow/types.ts';
import { loadFlow } from '../../src-main/host/folder/index.ts';
import { ROOT, tempDir } from './cli.ts';

export const FIXTURES = ['inn', 'heist', 'kaidan'];
export const OVERWRITE = '{class_output_data}';
export const APPEND = '{class_output_data_append}';

/** Texts and bytes are taken as they are; anything else is written as JSON. */
export type Files = Record<string, unknown>;

function textOf(content: unknown): string {
  return typeof content === 'string' ? content : JSON.stringify(content, null, 2);
}

export function flowOf(files: Files): Flow {
  return readFlow(new Map(Object.entries(files).map(([path, content]) => [path, textOf(content)])));
}

export function folderWith(files: Files, dir = join(tempDir(), 'game')): string {
  mkdirSync(dir, { recursive: true });
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content instanceof Uint8Array ? content : textOf(content));
  }
  return dir;
}

/** Every file under a folder, a character a byte. */
export function filesIn(dir: string): Record<string, string> {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name)).sort();
  return Object.fromEntries(
    paths.map((path) => [relative(dir, path).replaceAll('\\', '/'), readFileSync(path, 'latin1')]),
  );
}

export function fixtureFlow(name: string): Flow {
  return loadFlow(join(ROOT, 'tests/fixtures/flows', name, 'game')).flow;
}

export function keyOf(flow: Flow, name: string): string {
  const node = findNode(flow, name);
  if (!node) throw new Error(`There is no ${name}`);
  return node.key;
}

export function to(name: string): object {
  const [type, className, id = '1'] = name.split('/');
  return { type, class: className, id: Number(id) };
}

export function chat(className: string, more: object = {}): object {
  const prompt = { system_template: 'Tell a story.', human_template: 'Go on.' };
  return {
    class: className,
    id: 1,
    input: {},
    prompt,
    prompt_input: {},
    output: OVERWRITE,
    next_module: null,
    ...more,
  };
}

export function judgement(className: string, more: object = {}): object {
  return {
    class: className,
    id: 1,
    input: {},
    judgement_input: {},
    value: '1 < 2',
    if_true_next: null,
    if_false_next: null,
    ...more,
  };
}

export function interact(className: string, more: object = {}): object {
  return {
    class: className,
    id: 1,
    input: {},
    choices: "['a', 'b']",
    output: APPEND,
    next_module: null,
    ...more,
  };
}
