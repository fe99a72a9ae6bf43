import type { Cell, Layer, Room } from './room.ts';

export const EMPTY_SYMBOL = ' ';

/** Each tile's symbol in a layer's rows, and the layer where it usually lies. */
export const TILES = [
  { name: 'wood', symbol: '.', layer: 'A', solid: false },
  { name: 'stone', symbol: ',', layer: 'A', solid: false },
  { name: 'checker', symbol: ':', layer: 'A', solid: false },
  { name: 'grass', symbol: 'g', layer: 'A', solid: false },
  { name: 'wall', symbol: '#', layer: 'A', solid: true },
  { name: 'brick', symbol: '%', layer: 'A', solid: true },
  { name: 'water', symbol: '~', layer: 'A', solid: true },
  { name: 'red carpet', symbol: 'r', layer: 'B', solid: false },
  { name: 'blue carpet', symbol: 'b', layer: 'B', solid: false },
  { name: 'pillar', symbol: 'o', layer: 'C', solid: true },
  { name: 'crate', symbol: 'x', layer: 'C', solid: true },
  { name: 'window', symbol: 'w', layer: 'C', solid: true },
  { name: 'torch', symbol: 't', layer: 'D', solid: false },
  { name: 'cobweb', symbol: '*', layer: 'D', solid: false },
] as const;

export type Tile = (typeof TILES)[number];
export type TileName = Tile['name'];

export const TILE_BY_SYMBOL: ReadonlyMap<string, Tile> = new Map(TILES.map((tile) => [tile.symbol, tile]));

export function tileAt(layers: Room['layers'], layer: Layer, { x, y }: Cell): Tile | undefined {
  return TILE_BY_SYMBOL.get(layers[layer]?.[y]?.[x] ?? EMPTY_SYMBOL);
}
