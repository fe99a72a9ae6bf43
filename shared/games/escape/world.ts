import type { Room, RoomEvent, RoomObject } from './room.ts';

/** All that events can change. */
export interface World {
  readonly items: readonly string[];
  readonly flags: readonly string[];
  readonly hidden: readonly string[];
  /** Indexes of the `once` events that have run. */
  readonly spent: readonly number[];
  readonly escaped: boolean;
}

export interface DueEvent {
  readonly index: number;
  readonly event: RoomEvent;
}

export function firstWorld(room: Room): World {
  const hidden = room.objects.filter((object) => object.hidden).map(({ name }) => name);
  return { items: [], flags: [], hidden, spent: [], escaped: false };
}

export function presentObjects(room: Room, world: World): RoomObject[] {
  return room.objects.filter(({ name }) => !world.hidden.includes(name));
}

function holds(have: readonly string[], all: readonly string[] = [], none: readonly string[] = []): boolean {
  return all.every((name) => have.includes(name)) && !none.some((name) => have.includes(name));
}

/** The event that examining the object would run now. */
export function dueEvent(room: Room, world: World, object: string): DueEvent | undefined {
  const index = room.events.findIndex(
    (event, position) =>
      event.object === object &&
      !world.spent.includes(position) &&
      holds(world.items, event.needs, event.lacks) &&
      holds(world.flags, event.if, event.unless),
  );
  const event = room.events[index];
  return event && { index, event };
}

function changed(
  names: readonly string[],
  add: readonly string[] = [],
  remove: readonly string[] = [],
): readonly string[] {
  if (holds(names, add, remove)) return names;
  return [...new Set([...names.filter((name) => !remove.includes(name)), ...add])];
}

/** Gives the very same world when the event changes nothing. */
export function afterEvent(world: World, { index, event }: DueEvent): World {
  const next: World = {
    items: changed(world.items, event.give, event.take),
    flags: changed(world.flags, event.set, event.clear),
    hidden: changed(world.hidden, event.hide, event.show),
    spent: event.once ? [...world.spent, index] : world.spent,
    escaped: event.escape ?? false,
  };
  return (Object.keys(next) as (keyof World)[]).every((key) => next[key] === world[key]) ? world : next;
}
