import { phrase } from '../../phrase.ts';
import { maySearch, nearMatch, suggesting } from '../near.ts';
import { outputIdsOf, resolveInput, writersOf } from '../resolve.ts';
import type { Findings } from './findings.ts';
import { shapeOf, UNKNOWN, type Known } from './known.ts';

/** Checks a path that the node reads, and gives what is known of its value. */
export function checkInput(findings: Findings, field: string, path: string): Known {
  const { flow } = findings;
  const input = resolveInput(flow, path);
  if (input.kind === 'file') return { kind: 'fixed', value: input.value, file: input.path };
  if (input.kind !== 'output') {
    const unreadable = [...flow.unreadable.values()].find(({ message }) => message === input.message);
    findings.error({ field, file: unreadable?.file, line: unreadable?.line }, input.message);
    return UNKNOWN;
  }
  const writers = writersOf(flow, input.id);
  if (writers.length > 0) return { kind: 'output', id: input.id, shape: shapeOf(writers) };
  const nobody = phrase(
    `No node writes ${path}: it would be the output of ${input.id}.`,
    `没有节点写入 ${path}：它应是 ${input.id} 的输出。`,
    `${path} を書き込むノードがありません（${input.id} の出力のはずです）。`,
  );
  const className = input.id.slice(input.id.indexOf('/'));
  const outputs = maySearch(flow, input.id) ? outputIdsOf(flow) : [];
  findings.error(
    { field },
    suggesting(nobody, outputs.find((id) => id.endsWith(className)) ?? nearMatch(input.id, outputs)),
  );
  return UNKNOWN;
}
