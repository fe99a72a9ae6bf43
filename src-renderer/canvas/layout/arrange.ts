import type { Point } from '../../../shared/flow/types.ts';
import { frameAround, PITCH, shifted } from '../geometry.ts';
import { cutIntoRuns, layOutRun, packColumns, type Block } from './blocks.ts';
import { readGraph, type Successors } from './order.ts';

export interface LayoutRequest {
  readonly next: Successors;
  readonly start: number;
  /** Nodes that stay together, with room for a frame round them. No node is in two groups. */
  readonly groups: readonly (readonly number[])[];
}

/** The canvas with the stage beside it: the layout is chosen to be as large as it can be in this. */
const VIEW = { width: 600, height: 460 };
/** Cards are easily read at this zoom, so a graph that fits at it is folded no further. */
const READABLE_ZOOM = 0.7;
/** Each link that a fold cuts is harder to follow, and must buy this much zoom. */
const GAIN_PER_CUT = 1.025;
/** Up to this many nodes, every column height is tried. */
const SMALL_GRAPH = 120;

function rowCounts(nodes: number): number[] {
  const likely = Math.ceil(Math.sqrt(nodes * 2.2));
  if (nodes > SMALL_GRAPH) return [likely];
  const fewest = Math.max(3, Math.floor(likely * 0.7));
  return Array.from({ length: likely + 1 }, (_, index) => fewest + index);
}

function framed(block: Block): Block {
  const { x, y, width, height } = frameAround({ x: 0, y: 0, width: block.width, height: block.height });
  const places = [...block.places].map(([node, place]) => [node, shifted(place, { x: -x, y: -y })] as const);
  return { width, height, places: new Map(places) };
}

/** `parts` are laid out in turn: each is either loose nodes in reading order or a finished block. */
function fold(parts: readonly (number[] | Block)[], forward: Successors): Block {
  const count = parts.reduce((sum, part) => sum + (Array.isArray(part) ? part.length : part.places.size), 0);
  const tries = rowCounts(count).map((rows) => {
    const blocks = parts.flatMap((part) =>
      Array.isArray(part) ? cutIntoRuns(part, forward, rows).map((run) => layOutRun(run, forward)) : part,
    );
    const cuts = blocks.flatMap(({ places }) =>
      [...places.keys()].flatMap((node) => forward[node] ?? []).filter((child) => !places.has(child)),
    );
    const whole = packColumns(blocks, rows * PITCH.y);
    const zoom = Math.min(READABLE_ZOOM, VIEW.width / whole.width, VIEW.height / whole.height);
    return { whole, score: zoom / GAIN_PER_CUT ** cuts.length };
  });
  return tries.reduce((best, next) => (next.score > best.score ? next : best)).whole;
}

/** A place for each node: top to bottom, folded into columns so that the whole has the shape of the canvas. */
export function arrange({ next, start, groups }: LayoutRequest): Point[] {
  if (next.length === 0) return [];
  const { order, forward } = readGraph(next, start);
  const groupOf = new Map(groups.flatMap((group) => group.map((node) => [node, group] as const)));
  const done = new Set<readonly number[]>();
  const parts: (number[] | Block)[] = [];
  for (const node of order) {
    const group = groupOf.get(node);
    const last = parts.at(-1);
    if (!group) {
      if (Array.isArray(last)) last.push(node);
      else parts.push([node]);
    } else if (!done.has(group)) {
      done.add(group);
      parts.push(framed(fold([order.filter((member) => groupOf.get(member) === group)], forward)));
    }
  }
  const { places } = fold(parts, forward);
  return next.map((_, node) => places.get(node) as Point);
}
