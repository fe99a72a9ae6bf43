// A cycle of three nodes with its full history, beside LangGraph.js and Rivet. Each sample is a fresh process.
// With --alone, the peers are left out.
import { execFileSync, execSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { readReply } from '../../shared/models/reply.ts';
import { newHeader } from '../../shared/runtime/journal.ts';
import { Teller } from '../../shared/runtime/teller.ts';
import { Recorder } from '../../src-main/host/runs/recorder.ts';
import { Save } from '../../src-main/host/runs/save.ts';
import { ROOT } from '../support/cli.ts';
import { APPEND, chat, flowOf, gameFiles, node, writeGame } from '../support/small-games.ts';
import { measure, REPLY } from './peers/workload.mjs';

const SIZES = [3000, 30_000];
const SAMPLES = 3;
const JUMPS = 200;
const PEERS = join(ROOT, '.cache/peers');

const reads = ['Chat/event'];
const last = "event['class_output_data'][-1]";
const files = gameFiles([
  chat('Chat/event', 'Recent events: {recent}\nWrite the next one.', {
    reads,
    prompt_input: { recent: "event['class_output_data'][-4:]" },
    output: APPEND,
    next: 'Judgement/ask',
  }),
  node('Judgement/ask', { reads, value: `${last}['ask']`, yes: 'Interact/pick' }),
  node('Interact/pick', { reads, choices: `${last}['options']`, output: APPEND, next: 'Chat/event' }),
]);

function milliseconds(work) {
  const started = performance.now();
  work();
  return performance.now() - started;
}

/** As `playgraph run` does it: the lock, the journal on disk, and `module_output/` at the end. */
async function sampleOurs() {
  const [dir, flow] = [writeGame(files), flowOf(files)];
  let run;
  const figures = await measure(async (maxSteps) => {
    const save = await Save.claim(dir);
    run = Recorder.create(dir, newHeader(1, 'Chat/event/1'));
    const { snapshot } = await run.play({
      flow,
      maxSteps,
      reply: () => ({ value: readReply(REPLY).value, source: 'script' }),
      answer: () => ({ answer: { choice: 0 }, source: 'script' }),
    });
    save.writeOutputs(flow, snapshot.outputs);
    save.release();
    return snapshot.step;
  });
  const openMs = milliseconds(() => (run = Recorder.open(dir, run.id)));
  const teller = new Teller(flow, run.history, { viewer: 'player', language: 'en' });
  const jumps = Array.from({ length: JUMPS }, (_, index) =>
    milliseconds(() => teller.sceneAt((index * 7919) % run.history.head.step)),
  );
  console.log(
    JSON.stringify({ ...figures, openMs, jumpMs: median(jumps), slowestJumpMs: Math.max(...jumps) }),
  );
}

function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
}

function sample(args, steps) {
  const samples = Array.from({ length: SAMPLES }, () =>
    JSON.parse(execFileSync(process.execPath, [...args, String(steps)], { encoding: 'utf8' })),
  );
  return Object.fromEntries(
    Object.keys(samples[0]).map((key) => [key, median(samples.map((one) => one[key]))]),
  );
}

function peers() {
  cpSync(join(ROOT, 'tests/bench/peers'), PEERS, { recursive: true });
  if (!existsSync(join(PEERS, 'node_modules')))
    execSync('npm install --ignore-scripts --no-audit --no-fund', { cwd: PEERS, stdio: 'inherit' });
  const rivet = join(PEERS, 'rivet.mjs');
  return {
    'LangGraph.js': [join(PEERS, 'langgraph.mjs')],
    Rivet: [rivet],
    'Rivet with no true history': [rivet, '--in-place'],
  };
}

function compare() {
  const runtimes = {
    Playgraph: [process.argv[1], '--sample'],
    ...(process.argv.includes('--alone') ? {} : peers()),
  };
  let ours;
  for (const [name, args] of Object.entries(runtimes)) {
    const sizes = SIZES.map((steps) => sample(args, steps));
    const cells = sizes.map(
      ({ perSecond, megabytes }, index) =>
        `${SIZES[index]} steps: ${Math.round(perSecond)} a CPU second, ${Math.round(megabytes)} MB`,
    );
    const long = sizes.at(-1);
    ours ??= long;
    const ratio =
      long === ours ? '' : `; Playgraph is ${(ours.perSecond / long.perSecond).toFixed(1)} times as fast`;
    console.log(`${name}: ${cells.join('; ')}${ratio}`);
  }
  console.log(
    `Opening the long run takes ${Math.round(ours.openMs)} ms. Jumping to a step, with its scene, takes ` +
      `${ours.jumpMs.toFixed(1)} ms (median of ${JUMPS}; slowest ${ours.slowestJumpMs.toFixed(1)} ms).`,
  );
}

if (process.argv.includes('--sample')) await sampleOurs();
else compare();
