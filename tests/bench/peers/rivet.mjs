// Rivet: three Code nodes under a loop controller, whose own steps are not counted. It keeps no history by
// itself, so each node's outputs are kept, as its editor keeps them. With --in-place the lists are changed in
// place, which is quicker but leaves no true history: every kept step then shows the final lists.
import { GraphProcessor } from '@ironclad/rivet-core';
import { measure, promptOf, REPLY } from './workload.mjs';

const node = (id, type, data) => ({ id, type, title: id, data, visualData: { x: 0, y: 0 } });
const code = (id, body) =>
  node(id, 'code', {
    inputNames: ['state'],
    outputNames: ['state', 'more'],
    code: `let state = inputs.state?.value, more = true; ${body}; return { state: { type: 'any', value: state }, more: { type: 'boolean', value: more } };`,
  });
const append = (list, item) =>
  process.argv.includes('--in-place')
    ? `state.${list}.push(${item})`
    : `state = { ...state, ${list}: [...state.${list}, ${item}] }`;
const wire = (from, to) => {
  const [[outputNodeId, outputId], [inputNodeId, inputId]] = [from.split('.'), to.split('.')];
  return { outputNodeId, outputId, inputNodeId, inputId };
};

async function run(steps) {
  const graph = {
    metadata: { id: 'main' },
    nodes: [
      code('begin', 'state = { events: [], picks: [] }'),
      node('loop', 'loopController', { maxIterations: steps }),
      code(
        'chat',
        `state = { ...state, prompt: (${promptOf})(state.events) }; ${append('events', `JSON.parse(${JSON.stringify(REPLY)})`)}`,
      ),
      code('judge', 'state = { ...state, ask: state.events.at(-1).ask }'),
      code(
        'pick',
        `${append('picks', 'state.events.at(-1).options[0]')}; more = state.ask && state.picks.length * 3 < ${steps}`,
      ),
      node('end', 'graphOutput', { id: 'end', dataType: 'any' }),
    ],
    connections: [
      wire('begin.state', 'loop.input1Default'),
      wire('loop.output1', 'chat.state'),
      wire('chat.state', 'judge.state'),
      wire('judge.state', 'pick.state'),
      wire('pick.state', 'loop.input1'),
      wire('pick.more', 'loop.continue'),
      wire('loop.break', 'end.value'),
    ],
  };
  const processor = new GraphProcessor(
    { metadata: { id: 'bench' }, graphs: { main: graph }, plugins: [] },
    'main',
  );
  const history = [];
  processor.on('nodeFinish', ({ node: { id }, outputs }) => void history.push({ id, outputs }));
  const { end } = await processor.processGraph({ settings: {} });
  return end.value[0].picks.length * 3;
}

console.log(JSON.stringify(await measure(run)));
