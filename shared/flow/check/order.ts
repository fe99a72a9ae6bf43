// Outputs that are read before anything can have written them. Only what is sure to fail on a node's first
// turn is told: whether some other path is ever taken is for a playtest to find.
import { phrase, type Phrase } from '../../phrase.ts';
import { nameOf, outputIdOf } from '../node.ts';
import { startOf, writersOf } from '../resolve.ts';
import type { Flow, FlowNode, OutputId, Problem } from '../types.ts';
import { linksOf, reach, walkTimes } from './links.ts';
import type { CodeReport } from './findings.ts';
import { cacheBy, errorAt, warningAt } from './problem.ts';

function readTooEarly(id: OutputId): Phrase {
  return phrase(
    `The output of ${id} is read here before any node has written it. Run a ${id} node earlier, or allow for its being empty.`,
    `这里读取 ${id} 的输出时，还没有任何节点写入它。请先运行 ${id} 节点，或处理它为空的情况。`,
    `${id} の出力を、どのノードも書き込まないうちに読んでいます。先に ${id} ノードを実行するか、空の場合に備えてください。`,
  );
}

const NOT_STARTED = phrase(
  'The game has not started when this node first runs. Put a Game node of this class with the action "start" before it.',
  '此节点首次运行时游戏尚未开始。请在它之前放一个同 class、action 为 "start" 的 Game 节点。',
  'このノードが最初に動くとき、ゲームはまだ始まっていません。同じ class で action が "start" の Game ノードを前に置いてください。',
);

/** Gives a test of whether one of `writers` can run before the node at `position` first does. */
function precedence(flow: Flow, start: number): (writers: readonly FlowNode[], position: number) => boolean {
  const { positions, next, previous } = linksOf(flow.nodes);
  const { entered, left } = walkTimes(next, [start]);
  const time = (times: Uint32Array, position: number): number => times[position] ?? 0;
  return (writers, position) => {
    if (!entered[position]) return true;
    const placeOf = (writer: FlowNode): number => positions.get(nameOf(writer)) ?? position;
    const isOnTheWay = (other: number): boolean =>
      time(entered, other) < time(entered, position) && time(left, other) > time(left, position);
    if (writers.some((writer) => isOnTheWay(placeOf(writer)))) return true;
    const before = reach(next, [start], (other) => other === position);
    const leadingHere = reach(previous, [position]);
    return writers.map(placeOf).some((other) => other !== position && before[other] && leadingHere[other]);
  };
}

const cached = cacheBy<Flow['nodes'], Problem[]>();

export function orderProblems(flow: Flow, reports: readonly CodeReport[]): readonly Problem[] {
  const { name = '', warning } = startOf(flow);
  return cached(flow.nodes, [name, ...reports], () => {
    const start = linksOf(flow.nodes).positions.get(name);
    if (start === undefined) return [];
    const canPrecede = precedence(flow, start);
    // From a start that is only a guess, so is the order.
    const problemAt = warning ? warningAt : errorAt;
    return flow.nodes.flatMap((node, position) => {
      const problems = (reports[position]?.needs ?? [])
        .filter(({ id }) => !canPrecede(writersOf(flow, id), position))
        .map(({ id, where }) => warningAt(node, where, readTooEarly(id)));
      if (node.type !== 'Game' || node.attributes.get('action') === 'start') return problems;
      const starters = writersOf(flow, outputIdOf(node)).filter(
        (other) => other.attributes.get('action') === 'start',
      );
      return canPrecede(starters, position)
        ? problems
        : [...problems, problemAt(node, { field: 'action' }, NOT_STARTED)];
    });
  });
}
