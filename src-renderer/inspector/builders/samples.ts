import { writersOf } from '../../../shared/flow/resolve.ts';
import type { FlowNode } from '../../../shared/flow/types.ts';
import { evaluate, toValue } from '../../../shared/python/index.ts';
import { isList, type Value } from '../../../shared/python/value.ts';
import { nodeScope } from '../../../shared/runtime/scope.ts';
import type { Operand } from '../../../shared/wiring/model.ts';
import { valueAt, type Path } from '../../../shared/wiring/path.ts';
import { previewValue } from '../../../shared/wiring/preview.ts';
import { writeOperand } from '../../../shared/wiring/write.ts';
import type { Inspected } from '../context.ts';
import { attempt } from '../parts/Preview.tsx';

const MOST_SUGGESTIONS = 50;

export function sampleOf({ flow, snapshot }: Inspected, operand: Operand): Value | undefined {
  return attempt(() => previewValue(flow, snapshot, (nameOf) => writeOperand(operand, nameOf))).value;
}

/** The texts that a list's entries hold in one field. */
export function textsIn(list: Value | undefined, field: Path): string[] {
  const parts = isList(list) ? list.toArray(0, MOST_SUGGESTIONS).map((entry) => valueAt(entry, field)) : [];
  return [...new Set(parts.filter((part) => typeof part === 'string'))];
}

export function choicesOf({ flow, snapshot }: Inspected, node: FlowNode): Value | undefined {
  const choices = node.attributes.get('choices');
  if (typeof choices !== 'string') return undefined;
  return attempt(() => toValue(evaluate(choices, nodeScope(flow, snapshot, node)))).value;
}

/** What the player could have answered, if the operand is an Interact's answer. */
function possibleAnswers(inspected: Inspected, operand: Operand): string[] {
  if (operand.kind !== 'pick' || operand.source.kind !== 'output') return [];
  const field = operand.entries?.field ?? operand.path;
  const writers = writersOf(inspected.flow, operand.source.id);
  return [...new Set(writers.flatMap((node) => textsIn(choicesOf(inspected, node), field)))];
}

/** Texts worth comparing an operand with: what it may be or, for a list, what it may hold. */
export function likelyTexts(inspected: Inspected, operand: Operand): string[] {
  return [...new Set([...possibleAnswers(inspected, operand), ...textsIn(sampleOf(inspected, operand), [])])];
}
