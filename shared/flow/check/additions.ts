import { NODE_KINDS } from '../../nodes/index.ts';
import { phrase } from '../../phrase.ts';
import { memoize } from '../memo.ts';
import { nameOf } from '../node.ts';
import type { Flow, FlowNode, Problem } from '../types.ts';
import { errorAt } from './problem.ts';

const additionsIn = memoize((node: FlowNode): Problem[] => {
  const { addition, fields, type } = NODE_KINDS[node.type];
  const name = nameOf(node);
  if (addition) {
    const message = phrase(
      `${name} is a ${type} node, which Playgraph adds and ImaGetCha can't run.`,
      `${name} 是 Playgraph 新增的 ${type} 节点，ImaGetCha 无法运行。`,
      `${name} は Playgraph 独自の ${type} ノードで、ImaGetCha では動きません。`,
    );
    return [errorAt(node, {}, message)];
  }
  return fields
    .filter((field) => field.addition && node.attributes.get(field.name))
    .map(({ name: field }) =>
      errorAt(
        node,
        { field },
        phrase(
          `${name} uses ${field}, which Playgraph adds and ImaGetCha doesn't know.`,
          `${name} 使用了 Playgraph 新增的 ${field}，ImaGetCha 不支持。`,
          `${name} は Playgraph 独自の ${field} を使っており、ImaGetCha では使えません。`,
        ),
      ),
    );
});

const additionsAmong = memoize((nodes: Flow['nodes']) => nodes.flatMap(additionsIn));

/** Where a game leaves ImaGetCha's own format, as the errors that `--target imagetcha` gives. */
export function additionsOf(flow: Flow): readonly Problem[] {
  return additionsAmong(flow.nodes);
}
