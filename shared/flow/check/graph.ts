// Problems of how the nodes hang together.
import { phrase, type Phrase } from '../../phrase.ts';
import { groupBy } from '../memo.ts';
import { maySearch, nearMatch, suggesting } from '../near.ts';
import { exitsOf, nameOf, outputIdOf, outputModeOf } from '../node.ts';
import { fold, META_FILE } from '../paths.ts';
import { findNode, outputIdsOf, startOf, writersOf } from '../resolve.ts';
import type { Flow, FlowNode, NodeName, Problem } from '../types.ts';
import { linksOf, reach, walkTimes } from './links.ts';
import { cacheBy, errorAt, listed, warningAt } from './problem.ts';

const MOST_LOOPS_TOLD = 100;

function noSuchNode(flow: Flow, name: NodeName): Phrase {
  const names = maySearch(flow, name) ? flow.nodes.map(nameOf) : [];
  const withoutType = (full: string): string => full.slice(full.indexOf('/'));
  return suggesting(
    phrase(`There is no node ${name}.`, `没有名为 ${name} 的节点。`, `ノード ${name} はありません。`),
    names.find((other) => withoutType(other) === withoutType(name)) ?? nearMatch(name, names),
    phrase('Choose one that exists.', '请选择一个存在的节点。', '存在するノードを選んでください。'),
  );
}

function brokenLinks(flow: Flow): Problem[] {
  const problems: Problem[] = [];
  for (const node of flow.nodes) {
    for (const { field, target } of exitsOf(node)) {
      if (!target || findNode(flow, target)) continue;
      problems.push(errorAt(node, { field }, noSuchNode(flow, target)));
    }
  }
  return problems;
}

function duplicates(flow: Flow): Problem[] {
  return flow.nodes.flatMap((node) => {
    const name = nameOf(node);
    const first = findNode(flow, name);
    if (first === node) return [];
    const where = first?.file && first.file !== node.file ? ` (${first.file})` : '';
    const message = phrase(
      `Duplicate node: there is another ${name}${where}. Give one of them a different id.`,
      `节点重复：已有另一个 ${name}${where}。请给其中一个换个 id。`,
      `ノードが重複しています。別の ${name}${where} があります。どちらかの id を変えてください。`,
    );
    return errorAt(node, { field: 'id' }, message);
  });
}

function outputClashes(flow: Flow): Problem[] {
  const problems: Problem[] = [];
  for (const [id = '', ...lookalikes] of groupBy(outputIdsOf(flow), fold).values()) {
    const writers = writersOf(flow, id).filter((node) => outputModeOf(node) !== 'unknown');
    const [first] = writers;
    const other = first && writers.find((node) => outputModeOf(node) !== outputModeOf(first));
    // A Data node that overwrites what others append is how a game clears a list.
    if (other && other.type !== 'Data') {
      const message = phrase(
        `One of ${nameOf(first)} and ${nameOf(other)} appends to their output and the other overwrites it, so its shape changes. Give them one output mode.`,
        `${nameOf(first)} 和 ${nameOf(other)} 对同一输出一个追加、一个覆盖，其结构会来回变化。请统一输出方式。`,
        `${nameOf(first)} と ${nameOf(other)} は同じ出力に追記と上書きをするため、形が変わります。出力方法をそろえてください。`,
      );
      problems.push(warningAt(other, { field: 'output' }, message));
    }
    for (const node of lookalikes.flatMap((lookalike) => writersOf(flow, lookalike))) {
      const message = phrase(
        `${outputIdOf(node)} and ${id} differ only in letter case, so on Windows and macOS they share one file. Rename one.`,
        `${outputIdOf(node)} 与 ${id} 只有大小写不同，在 Windows 和 macOS 上会共用一个文件。请改名。`,
        `${outputIdOf(node)} と ${id} は大文字・小文字しか違わないため、Windows と macOS では同じファイルになります。名前を変えてください。`,
      );
      problems.push(warningAt(node, { field: 'class' }, message));
    }
  }
  return problems;
}

function unreachable(flow: Flow, start: NodeName): Problem[] {
  const { positions, next } = linksOf(flow.nodes);
  const reached = reach(next, [positions.get(start) ?? 0]);
  const message = phrase(
    `This node is unreachable: no way leads to it from the start, ${start}. Connect it, or delete it.`,
    `无法到达此节点：从起点 ${start} 没有路径通向它。请连接或删除它。`,
    `このノードには到達できません。開始ノード ${start} からの経路がありません。つなぐか削除してください。`,
  );
  return flow.nodes
    .filter((node, position) => !reached[position] && findNode(flow, nameOf(node)) === node)
    .map((node) => warningAt(node, {}, message));
}

/** One warning for each loop that a run can never leave. */
function endlessLoops(flow: Flow): Problem[] {
  const { positions, next, previous } = linksOf(flow.nodes);
  const all = [...flow.nodes.keys()];
  const ends = all.filter((position) =>
    exitsOf(flow.nodes[position] as FlowNode).some(({ target }) => !target || !positions.has(target)),
  );
  const canEnd = reach(previous, ends);
  const trapped = all.filter((position) => !canEnd[position]);
  if (trapped.length === 0) return [];
  // The node that a walk against the links leaves last lies in a loop that leads nowhere else.
  const { left } = walkTimes(previous, trapped);
  const told = new Uint8Array(all.length);
  let loops = 0;
  return trapped
    .sort((a, b) => (left[b] ?? 0) - (left[a] ?? 0))
    .flatMap((position) => {
      if (told[position] || ++loops > MOST_LOOPS_TOLD) return [];
      const inLoop = reach(next, [position]);
      reach(previous, [position]).forEach((leadsThere, other) => (told[other] ||= leadsThere));
      const loop = flow.nodes.filter((_, other) => inLoop[other]);
      const names = listed(loop.map(nameOf));
      const message = phrase(
        `This loop has no way out, so the game never ends: ${names}. Add a Judgement that leaves it.`,
        `这个循环没有出口，游戏永远不会结束：${names}。请添加一个能跳出循环的 Judgement。`,
        `このループには出口がなく、ゲームが終わりません: ${names}。抜け出す Judgement を追加してください。`,
      );
      return loop.slice(0, 1).map((node) => warningAt(node, {}, message));
    });
}

function startProblems(flow: Flow): Problem[] {
  const { start } = flow.meta;
  if (start !== undefined && !findNode(flow, start)) {
    return [{ severity: 'error', file: META_FILE, field: 'start', message: noSuchNode(flow, start) }];
  }
  const { name = '', warning } = startOf(flow);
  const node = findNode(flow, name);
  return node && warning ? [warningAt(node, { field: 'start' }, warning)] : [];
}

const cached = cacheBy<Flow['nodes'], Problem[]>();

export function graphProblems(flow: Flow): readonly Problem[] {
  return cached(flow.nodes, [flow.meta.start], () => {
    const start = startOf(flow).name;
    return [
      ...duplicates(flow),
      ...brokenLinks(flow),
      ...startProblems(flow),
      ...outputClashes(flow),
      ...(start === undefined ? [] : unreachable(flow, start)),
      ...endlessLoops(flow),
    ];
  });
}
