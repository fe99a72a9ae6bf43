export const ROLES = [
  'VILLAGER',
  'SEER',
  'MEDIUM',
  'BODYGUARD',
  'POSSESSED',
  'WEREWOLF',
  'FREEMASON',
] as const;
export type Role = (typeof ROLES)[number];
export type Species = 'HUMAN' | 'WEREWOLF';
export type Team = 'VILLAGER' | 'WEREWOLF';

/** Roles by agent number. A number that names no player, or whose role is unknown, holds null. */
export type Roles = readonly (Role | null)[];

export const MIN_PLAYERS = 5;
export const MAX_PLAYERS = 18;

export function speciesOf(role: Role | null | undefined): Species {
  return role === 'WEREWOLF' ? 'WEREWOLF' : 'HUMAN';
}

export function teamOf(role: Role | null | undefined): Team {
  return role === 'WEREWOLF' || role === 'POSSESSED' ? 'WEREWOLF' : 'VILLAGER';
}

export function werewolfCount(players: number): number {
  return players < 7 ? 1 : players < 12 ? 2 : 3;
}

/** The cards of AIWolf's default deal for that many players. */
export function deckFor(players: number): Role[] {
  const deck: Role[] = ['SEER'];
  if (players >= 8) deck.push('MEDIUM');
  if (players >= 10) deck.push('BODYGUARD');
  if (players < 7 || players >= 10) deck.push('POSSESSED');
  for (let count = werewolfCount(players); count > 0; count--) deck.push('WEREWOLF');
  while (deck.length < players) deck.unshift('VILLAGER');
  return deck;
}

/** How many of each role are dealt, leaving out those that are not. */
export function roleCounts(players: number): [Role, number][] {
  const counts = new Map<Role, number>();
  for (const role of deckFor(players)) counts.set(role, (counts.get(role) ?? 0) + 1);
  return [...counts];
}
