export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Ring {
  readonly places: readonly Point[];
  readonly centre: Point;
  /** A face's diameter. */
  readonly face: number;
  /** The distance between neighbours. */
  readonly pitch: number;
}

const SAMPLES = 240;
/** The room below a face for its name. */
const LABEL = 22;

function outline(centre: Point, across: number, down: number, squareness: number): Point[] {
  const bend = (part: number): number => Math.sign(part) * Math.abs(part) ** squareness;
  return Array.from({ length: SAMPLES + 1 }, (_, index) => {
    const angle = (index / SAMPLES) * 2 * Math.PI;
    return { x: centre.x - across * bend(Math.sin(angle)), y: centre.y + down * bend(Math.cos(angle)) };
  });
}

function ringWith(count: number, width: number, height: number, face: number): Ring {
  const crowded = count > 9;
  const top = Math.max(
    face / 2 + 12,
    height * (crowded && height < 420 ? 0.12 : 0.24) + (height > 420 ? face / 2 : 0),
  );
  const bottom = height - face / 2 - LABEL - (face >= 44 ? 20 : 4);
  const centre = { x: width / 2, y: (top + bottom) / 2 };
  const across = Math.min(
    width / 2 - Math.max(face * 0.75, 30) - 6,
    (bottom - top) * (crowded ? 2 : 1.3) + 20,
  );
  const points = outline(centre, across, (bottom - top) / 2, crowded ? 0.7 : 1);
  // A seat is taller than wide, so a step down counts for less than a step across.
  let length = 0;
  const lengths = points.map(({ x, y }, index) => {
    const before = points[index - 1] ?? { x, y };
    return (length += Math.hypot(x - before.x, (y - before.y) * 0.95));
  });
  const pitch = length / count;
  const places = Array.from(
    { length: count },
    (_, seat) => points[lengths.findIndex((at) => at >= seat * pitch)] ?? centre,
  );
  return { places, centre, face, pitch };
}

/** Seats spaced evenly round the square, the first at the bottom, with the largest faces that fit. */
export function ringOf(count: number, width: number, height: number): Ring {
  for (let face = Math.min(88, Math.round(height / 4.6)); ; face -= 2) {
    const ring = ringWith(count, width, height, face);
    if (face <= 24 || ring.pitch >= face + LABEL + (face >= 44 ? 26 : 0)) return ring;
  }
}
