// LangGraph.js with its history kept by MemorySaver, and DeltaChannel so that the lists aren't copied each step.
import { Annotation, DeltaChannel, END, MemorySaver, START, StateGraph } from '@langchain/langgraph';
import { measure, promptOf, REPLY } from './workload.mjs';

const list = () => new DeltaChannel((items, updates) => items.concat(...updates));

async function run(steps) {
  const State = Annotation.Root({ events: list(), picks: list(), prompt: Annotation(), ask: Annotation() });
  const graph = new StateGraph(State)
    .addNode('chat', ({ events }) => ({ prompt: promptOf(events), events: [JSON.parse(REPLY)] }))
    .addNode('judge', ({ events }) => ({ ask: events.at(-1).ask }))
    .addNode('pick', ({ events }) => ({ picks: [events.at(-1).options[0]] }))
    .addEdge(START, 'chat')
    .addEdge('chat', 'judge')
    .addConditionalEdges('judge', ({ ask }) => (ask ? 'pick' : END))
    .addConditionalEdges('pick', ({ picks }) => (picks.length * 3 < steps ? 'chat' : END))
    .compile({ checkpointer: new MemorySaver() });
  const { picks } = await graph.invoke(
    { prompt: '' },
    { recursionLimit: steps + 10, configurable: { thread_id: '1' } },
  );
  return picks.length * 3;
}

console.log(JSON.stringify(await measure(run)));
