// Beginners type a class's name where a node wants an input or a binding. These turn the name into the wiring.
import { hasOwnName } from '../flow/code.ts';
import { splitOutputId } from '../flow/node.ts';
import { outputIdsOf } from '../flow/resolve.ts';
import type { Flow, FlowNode, OutputId } from '../flow/types.ts';
import { freeNames, replaceSpans } from '../python/analysis.ts';
import { PyError } from '../python/error.ts';
import { APPENDED_KEY } from '../runtime/snapshot.ts';
import { ALL_ENTRIES, type Pick, type Source } from './model.ts';
import { isProvided } from './names.ts';
import { isAppended, slotValue, wire, type Slot } from './wire.ts';
import { writePick } from './write.ts';

/** Each class that writes, by its name. Where two types share a name, it means the first. */
export function classesOf(flow: Flow): Map<string, OutputId> {
  const classes = new Map<string, OutputId>();
  for (const id of outputIdsOf(flow)) {
    const { className } = splitOutputId(id);
    if (!classes.has(className)) classes.set(className, id);
  }
  return classes;
}

/** What the class of this name wrote last. */
export function pickNamed(flow: Flow, name: string): Pick | undefined {
  const id = classesOf(flow).get(name);
  if (id === undefined) return undefined;
  const source: Source = { kind: 'output', id };
  return isAppended(flow, source)
    ? { kind: 'pick', source, path: [APPENDED_KEY], entries: { ...ALL_ENTRIES, take: 'latest' } }
    : { kind: 'pick', source, path: [] };
}

function namesIn(flow: Flow, node: FlowNode, slot: Slot): ReturnType<typeof freeNames> {
  const text = slotValue(flow, node, slot);
  try {
    return typeof text === 'string' ? freeNames(text) : [];
  } catch (error) {
    if (error instanceof PyError) return [];
    throw error;
  }
}

/** The classes that an expression names, though the node doesn't read them. A stand-in reply sees them all. */
export function unwiredClasses(flow: Flow, node: FlowNode, slot: Slot): string[] {
  const names = slot.in === 'meta' ? [] : namesIn(flow, node, slot).map(({ name }) => name);
  return [...new Set(names)].filter(
    (name) => !hasOwnName(node, name) && !isProvided(name) && pickNamed(flow, name),
  );
}

export function wireClass(flow: Flow, node: FlowNode, slot: Slot, name: string): Flow {
  const pick = pickNamed(flow, name);
  if (!pick) return flow;
  const spans = namesIn(flow, node, slot).flatMap((use) => (use.name === name ? [use.span] : []));
  return wire(flow, node.key, slot, (nameOf) =>
    replaceSpans(
      slotValue(flow, node, slot) as string,
      spans.map((span) => [span, writePick(pick, nameOf)]),
    ),
  );
}
