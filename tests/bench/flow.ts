// What one edit costs on a large game: the edit itself, the checks that follow it, and the texts for a save.
// The peer is the same work done with nothing remembered.
import { checkFlow } from '../../shared/flow/check/index.ts';
import { moveNodes, setAttribute, setFile } from '../../shared/flow/edit.ts';
import { readFlow } from '../../shared/flow/read.ts';
import { renameClass } from '../../shared/flow/rename.ts';
import type { Flow } from '../../shared/flow/types.ts';
import { writeFlow } from '../../shared/flow/write.ts';
import { withKey, type Dict } from '../../shared/python/value.ts';
import { APPEND, chat, flowOf, judgement, keyOf, to, type Files } from '../support/games.ts';

const NODES = 2000;

function largeGame(): Flow {
  const files: Files = { 'world.json': { style: 'noir' } };
  const modules = { Chat: [] as object[], Judgement: [] as object[] };
  const nodes: Record<string, object> = {};
  for (let n = 0; n < NODES / 2; n++) {
    const own = `module_output/chat_scene${n}_output.json`;
    files[`prompt/scene${n}.json`] = {
      system_template: 'A {style} tale, as {{"text": "", "again": true}}.',
      human_template: '{past}',
    };
    modules.Chat.push(
      chat(`scene${n}`, {
        input: { world: 'world.json', own, prompt: `prompt/scene${n}.json` },
        prompt: 'prompt',
        prompt_input: { style: "world['style']", past: "own['class_output_data'][-4:]" },
        output: APPEND,
        next_module: to(`Judgement/again${n}`),
      }),
    );
    modules.Judgement.push(
      judgement(`again${n}`, {
        input: { own },
        value: "own['class_output_data'][-1]['again']",
        if_true_next: to(`Chat/scene${n}`),
        if_false_next: n + 1 < NODES / 2 ? to(`Chat/scene${n + 1}`) : null,
      }),
    );
    nodes[`Chat/scene${n}/1`] = { position: { x: 0, y: n * 208 }, show: '{text}' };
    nodes[`Judgement/again${n}/1`] = { position: { x: 0, y: n * 208 + 104 } };
  }
  return flowOf({
    ...files,
    'modules.json': modules,
    'playgraph.json': { version: 1, start: 'Chat/scene0/1', nodes },
  });
}

function measure(name: string, rounds: number, work: (round: number) => unknown): void {
  for (let round = 0; round < rounds; round++) work(rounds + round);
  const before = process.cpuUsage();
  for (let round = 0; round < rounds; round++) work(round);
  const { user, system } = process.cpuUsage(before);
  console.log(`${name.padEnd(44)}${((user + system) / 1000 / rounds).toFixed(2).padStart(8)} ms`);
}

const flow = largeGame();
if (checkFlow(flow).length > 0) throw new Error('The game of the benchmark has problems.');
const key = keyOf(flow, 'Judgement/again500/1');
const path = 'prompt/scene500.json';
const typed = (round: number): Flow => setAttribute(flow, key, 'value', `own and ${round}`);
const dragged = (round: number): Flow => moveNodes(flow, new Map([[key, { x: round, y: 1 }]]));
const prompted = (round: number): Flow =>
  setFile(flow, path, withKey(flow.files.get(path) as Dict, 'human_template', `{past} ${round}`));

console.log(`CPU time for one, on ${NODES} nodes`);
measure('read and check from nothing', 3, () => checkFlow(readFlow(new Map(flow.source))));
measure('a drag', 40, dragged);
measure('a keystroke in an expression', 40, typed);
measure('a drag, and its check', 40, (round) => checkFlow(dragged(round)));
measure('a keystroke in a prompt, and its check', 40, (round) => checkFlow(prompted(round)));
measure('a keystroke in an expression, and its check', 40, (round) => checkFlow(typed(round)));
measure('renaming a class', 5, (round) => renameClass(flow, 'Chat/scene500', `named${round}`));
measure('the texts for a save', 5, (round) => writeFlow(typed(round)));
