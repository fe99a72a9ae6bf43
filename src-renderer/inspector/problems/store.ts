import { create } from 'zustand';
import { additionsOf, checkFlow } from '../../../shared/flow/check/index.ts';
import { groupBy } from '../../../shared/flow/memo.ts';
import type { Flow, NodeKey, Problem } from '../../../shared/flow/types.ts';
import { useDraft } from '../../app/draft.ts';

export interface Problems {
  /** Errors first. */
  readonly all: readonly Problem[];
  /** A node keeps the same array for as long as its problems stay the same. */
  readonly byNode: ReadonlyMap<NodeKey, readonly Problem[]>;
  /** What the game uses that ImaGetCha lacks. */
  readonly additions: ReturnType<typeof additionsOf>;
}

export const useProblems = create<Problems>(() => ({ all: [], byNode: new Map(), additions: [] }));

/** Checks wait for a pause in typing, and for a longer one in a game that takes longer to check. */
const SHORTEST_PAUSE_MS = 150;
const LONGEST_PAUSE_MS = 1000;
const PAUSE_PER_CHECK_MS = 6;

let pause = SHORTEST_PAUSE_MS;
let timer: ReturnType<typeof setTimeout> | undefined;

function keeping<Item>(before: Item | undefined, after: Item): Item {
  return JSON.stringify(before) === JSON.stringify(after) ? (before as Item) : after;
}

function check(flow: Flow): void {
  const started = performance.now();
  const before = useProblems.getState();
  const all = keeping(before.all, checkFlow(flow));
  const byNode = new Map<NodeKey, readonly Problem[]>();
  for (const [key, problems] of groupBy(all, (problem) => problem.nodeKey)) {
    if (key !== undefined) byNode.set(key, keeping(before.byNode.get(key), problems));
  }
  const wanted = (performance.now() - started) * PAUSE_PER_CHECK_MS;
  pause = Math.min(Math.max(wanted, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
  useProblems.setState({
    all,
    byNode: all === before.all ? before.byNode : byNode,
    additions: keeping(before.additions, additionsOf(flow)),
  });
}

useDraft.subscribe(({ flow, game }, before) => {
  if (flow === before.flow) return;
  clearTimeout(timer);
  if (game === before.game) timer = setTimeout(check, pause, flow);
  else {
    useProblems.setState(useProblems.getInitialState());
    if (game.id !== '') timer = setTimeout(check, 0, flow);
  }
});
