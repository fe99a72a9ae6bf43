// Everything that can be told about a game without running it. Each part caches by what it looks at,
// so a keystroke checks one node afresh and a drag none.
import { groupBy } from '../memo.ts';
import type { Flow, Problem } from '../types.ts';
import { additionsOf } from './additions.ts';
import { attributeProblems } from './attributes.ts';
import { fileProblems } from './files.ts';
import { graphProblems } from './graph.ts';
import { codeReport } from './node-code.ts';
import { orderProblems } from './order.ts';
import { presentationProblems } from './presentation.ts';
import { cacheBy } from './problem.ts';

export { additionsOf };

export interface CheckOptions {
  /** Also counts Playgraph's additions as errors. */
  readonly target?: 'imagetcha';
}

const cached = cacheBy<Flow['nodes'], Problem[]>();

function flowProblems(flow: Flow): Problem[] {
  return cached(flow.nodes, [flow.files, flow.unreadable, flow.source, flow.meta.start], () => {
    const reports = flow.nodes.map((node) => codeReport(flow, node));
    return [
      ...fileProblems(flow),
      ...flow.nodes.flatMap(attributeProblems),
      ...reports.flatMap((report) => report.problems),
      ...graphProblems(flow),
      ...orderProblems(flow, reports),
    ];
  });
}

/** A game's problems, errors first. */
export function checkFlow(flow: Flow, { target }: CheckOptions = {}): Problem[] {
  const problems = [
    ...flowProblems(flow),
    ...presentationProblems(flow),
    ...(target === 'imagetcha' ? additionsOf(flow) : []),
  ];
  const bySeverity = groupBy(problems, (problem) => problem.severity);
  return [...(bySeverity.get('error') ?? []), ...(bySeverity.get('warning') ?? [])];
}
