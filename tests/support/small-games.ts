// Small games written in place, for tests of the runtime.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readFlow } from '../../shared/flow/read.ts';
import { tempDir } from './cli.ts';

export const OVERWRITE = '{class_output_data}';
export const APPEND = '{class_output_data_append}';

/** `Chat/tale` as a link to its node 1, or null. */
export function link(name) {
  if (!name) return null;
  const [type, className] = name.split('/');
  return { type, class: className, id: 1 };
}

/** A node with id 1 that reads each output in `reads` under its class's name. */
export function node(name, { reads = [], next = null, yes, no, ...attributes } = {}) {
  const input = Object.fromEntries(
    reads.map((id) => [id.split('/')[1], `module_output/${id.replace('/', '_')}_output.json`]),
  );
  const exits = name.startsWith('Judgement')
    ? { if_true_next: link(yes), if_false_next: link(no) }
    : { output: OVERWRITE, next_module: link(next) };
  return { ...link(name), input, ...exits, ...attributes };
}

export function chat(name, human, attributes = {}) {
  return node(name, { prompt: { system_template: 'Answer in JSON.', human_template: human }, ...attributes });
}

export function gameFiles(nodes, meta = {}, others = {}) {
  const [{ type, class: className }] = nodes;
  return {
    'modules.json': nodes,
    'playgraph.json': { version: 1, start: `${type}/${className}/1`, ...meta },
    ...others,
  };
}

export function textsOf(files) {
  return Object.entries(files).map(([path, content]) => [
    path,
    typeof content === 'string' ? content : JSON.stringify(content, null, 2),
  ]);
}

export function flowOf(files) {
  return readFlow(new Map(textsOf(files)));
}

export function writeGame(files, dir = join(tempDir(), 'game')) {
  for (const [path, text] of textsOf(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  return dir;
}

/** The model tells, the player picks, a die wears the hero down, until the hit points are gone. */
export function duelNodes(limit = 'hp <= 0') {
  return [
    chat('Chat/tale', 'You have {hp} hp. Last: {last}', {
      reads: ['Data/hp', 'Interact/pick'],
      prompt_input: { hp: 'hp', last: "pick['class_output_data'][-1:]" },
      output: APPEND,
      next: 'Interact/pick',
    }),
    node('Interact/pick', {
      reads: ['Chat/tale'],
      choices: "tale['class_output_data'][-1]['options']",
      output: APPEND,
      next: 'Data/hp',
    }),
    node('Data/hp', { reads: ['Data/hp'], initial: 10, value: 'hp - randint(2, 3)', next: 'Judgement/dead' }),
    node('Judgement/dead', { reads: ['Data/hp'], value: limit, no: 'Chat/tale' }),
  ];
}

export function duel(limit, meta = {}) {
  const samples = [
    { text: 'A wolf bars the way.', options: ['Fight', 'Flee'] },
    { text: 'The bridge sways.', options: ['Fight', 'Flee'] },
  ];
  return gameFiles(duelNodes(limit), {
    title: 'Duel',
    status: 'HP {hp}',
    nodes: { 'Chat/tale/1': { samples } },
    ...meta,
  });
}

export const tale = (text) => JSON.stringify({ text, options: ['Fight', 'Flee'] });
