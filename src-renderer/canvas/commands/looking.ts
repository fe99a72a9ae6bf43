import { Map as MapIcon, Maximize, Minus, Plus, Search, SquareDashed } from 'lucide-react';
import type { Point } from '../../../shared/flow/types.ts';
import { nudge, resizeNotes } from '../actions/align.ts';
import { cancelDrag, useDrag } from '../actions/move.ts';
import { walk, walkInOrder } from '../actions/walk.ts';
import { selectedItems, selectedLink, selectItems, usePicked } from '../board/selection.ts';
import { allItems } from '../board/store.ts';
import { toggleMinimap } from '../controls/Minimap.tsx';
import { openMenu, openSearch } from '../controls/popups.ts';
import { boundsOf } from '../geometry.ts';
import { text, titles } from '../messages.ts';
import { currentZoom, fitAll, fitBox, focusCanvas, zoomTo } from '../view/camera.ts';
import { commandsOf, onCanvas, type CanvasCommand } from './command.ts';
import { anySelected } from './editing.ts';

const ZOOM_STEP = 1.25;
const DOWN = { x: 0, y: 1 };
const ARROWS: Record<string, Point> = {
  ArrowDown: DOWN,
  ArrowUp: { x: 0, y: -1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

/** One command for all four arrows, so that the shortcut sheet lists it once. From the palette it goes down. */
function byArrow(
  modifiers: string,
  act: (direction: Point) => void,
): Pick<CanvasCommand, 'shortcut' | 'takesKey' | 'run'> {
  let pressed: KeyboardEvent | undefined;
  return {
    shortcut: Object.keys(ARROWS).map((key) => modifiers + key),
    takesKey: (event) => onCanvas((pressed = event)),
    run: () => act((pressed?.eventPhase && ARROWS[pressed.key]) || DOWN),
  };
}

export const selecting = commandsOf('canvas', {
  selectAll: {
    title: titles.selectAll,
    icon: SquareDashed,
    shortcut: 'Mod+A',
    run: () => selectItems(allItems()),
  },
  selectNone: {
    title: titles.selectNone,
    shortcut: 'Escape',
    enabled: () => anySelected() || selectedLink() !== undefined,
    run: () => (useDrag.getState() ? cancelDrag() : selectItems([])),
  },
  next: { title: titles.next, shortcut: 'PageDown', run: () => walkInOrder(1) },
  previous: { title: titles.previous, shortcut: 'PageUp', run: () => walkInOrder(-1) },
  walk: { title: titles.walk, ...byArrow('', (direction) => walk(direction, false)) },
  extend: { title: titles.extend, ...byArrow('Shift+', (direction) => walk(direction, true)) },
  nudge: { title: titles.nudge, enabled: anySelected, ...byArrow('Mod+', nudge) },
  resize: {
    title: titles.resize,
    enabled: () => usePicked.getState().notes.size > 0,
    ...byArrow('Mod+Shift+', resizeNotes),
  },
  menu: { title: titles.menu, shortcut: 'M', run: () => openMenu() },
});

export const looking = commandsOf('view', {
  focus: { title: titles.focus, shortcut: 'Mod+Shift+F', takesKey: undefined, run: () => focusCanvas() },
  search: { title: text.search, icon: Search, shortcut: 'Mod+F', takesKey: undefined, run: openSearch },
  fit: { title: titles.fit, icon: Maximize, shortcut: 'F', run: fitAll },
  fitSelection: {
    title: titles.fitSelection,
    shortcut: 'Shift+F',
    enabled: anySelected,
    run: () => fitBox(boundsOf(selectedItems())),
  },
  zoomIn: {
    title: titles.zoomIn,
    icon: Plus,
    shortcut: ['+', '='],
    run: () => zoomTo(currentZoom() * ZOOM_STEP),
  },
  zoomOut: {
    title: titles.zoomOut,
    icon: Minus,
    shortcut: '-',
    run: () => zoomTo(currentZoom() / ZOOM_STEP),
  },
  actualSize: { title: titles.actualSize, shortcut: '0', run: () => zoomTo(1) },
  minimap: { title: titles.minimap, icon: MapIcon, run: toggleMinimap },
});
