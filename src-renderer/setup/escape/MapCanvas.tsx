import { useRef, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import {
  languageOf,
  sameCell,
  sizeOf,
  type Cell,
  type Layer,
  type Room,
} from '../../../shared/games/escape/room.ts';
import { endGesture } from '../../app/draft.ts';
import { ARROWS } from '../../stage/escape/arrows.ts';
import { Character } from '../../stage/escape/art/Character.tsx';
import { over, RoomFrame } from '../../stage/escape/RoomFrame.tsx';
import { placed, RoomPicture } from '../../stage/escape/RoomPicture.tsx';
import { useText } from '../../ui/index.ts';
import { addObject, changeObject, paint, type ChangeRoom } from './edits.ts';
import { messages, OBJECT_NAMES } from './messages.ts';
import { SELECT, type Tool } from './Palette.tsx';

const STROKE = 'room stroke';

export interface MapCanvasProps {
  readonly room: Room;
  readonly change: ChangeRoom;
  readonly tool: Tool;
  readonly onTool: (tool: Tool) => void;
  readonly layer: Layer;
  /** An index of the room's objects. */
  readonly selected: number | undefined;
  readonly onSelect: (index: number | undefined) => void;
  /** Names of the objects that the solver warns of. */
  readonly troubled: ReadonlySet<string | undefined>;
}

/** The cells after `from` on a straight line to `to`, so that a quick stroke leaves no gaps. */
function cellsBetween(from: Cell, to: Cell): Cell[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  const along = (axis: keyof Cell, step: number): number =>
    Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
  return Array.from({ length: steps }, (_, index) => ({
    x: along('x', index + 1),
    y: along('y', index + 1),
  }));
}

export function MapCanvas({
  room,
  change,
  tool,
  onTool,
  layer,
  selected,
  onSelect,
  troubled,
}: MapCanvasProps): ReactNode {
  const t = useText();
  const { width, height } = sizeOf(room);
  const onMap = ({ x, y }: Cell): Cell => ({
    x: Math.max(0, Math.min(x, width - 1)),
    y: Math.max(0, Math.min(y, height - 1)),
  });
  const [pointedAt, setCursor] = useState<Cell>(room.start);
  const cursor = onMap(pointedAt);
  const drag = useRef<{ last: Cell; holds?: number | 'start' }>(undefined);
  const chosen = room.objects[selected ?? -1];

  const moveTo = (holds: number | 'start', cell: Cell, gesture?: string): void =>
    change((now) => (holds === 'start' ? { ...now, start: cell } : changeObject(now, holds, cell)), gesture);
  const paintCells = (cells: readonly Cell[], symbol: string): void =>
    change((now) => cells.reduce((painted, cell) => paint(painted, layer, cell, symbol), now), STROKE);

  /** Uses the tool on a cell, and tells what a drag from there would carry. */
  const press = (cell: Cell): number | 'start' | undefined => {
    endGesture();
    if (tool.kind === 'tile') return void paintCells([cell], tool.symbol);
    if (tool.kind === 'start') {
      moveTo('start', cell, STROKE);
      return 'start';
    }
    if (tool.kind === 'object') {
      change((now) =>
        addObject(now, { name: OBJECT_NAMES[tool.art][languageOf(now)], art: tool.art, ...cell }),
      );
      onSelect(room.objects.length);
      return void onTool(SELECT);
    }
    // Where objects share a cell, each press takes the next.
    const here = room.objects.flatMap((object, index) => (sameCell(object, cell) ? index : []));
    const index = here.find((each) => each > (selected ?? -1) && here.includes(selected ?? -1)) ?? here[0];
    onSelect(index);
    return index ?? (sameCell(room.start, cell) ? 'start' : undefined);
  };

  const cellUnder = ({ currentTarget, clientX, clientY }: PointerEvent): Cell => {
    const box = currentTarget.getBoundingClientRect();
    return onMap({
      x: Math.floor(((clientX - box.left) / box.width) * width),
      y: Math.floor(((clientY - box.top) / box.height) * height),
    });
  };
  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    const frame = event.currentTarget as HTMLElement;
    frame.setPointerCapture(event.pointerId);
    // A field that is being typed in must commit to the object that it belongs to.
    frame.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
    const cell = cellUnder(event);
    setCursor(cell);
    drag.current = { last: cell, holds: press(cell) };
  };
  const onPointerMove = (event: PointerEvent): void => {
    const cell = cellUnder(event);
    if (!sameCell(cell, cursor)) setCursor(cell);
    if (!drag.current || sameCell(cell, drag.current.last)) return;
    const { last, holds } = drag.current;
    drag.current.last = cell;
    if (tool.kind === 'tile') paintCells(cellsBetween(last, cell), tool.symbol);
    else if (holds !== undefined) moveTo(holds, cell, STROKE);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS.get(event.key);
    if (arrow) {
      const from = event.shiftKey && chosen ? chosen : cursor;
      const cell = onMap({ x: from.x + arrow.x, y: from.y + arrow.y });
      setCursor(cell);
      if (from === chosen && !sameCell(cell, chosen)) moveTo(selected!, cell);
    } else if (event.key === 'Enter' || event.key === ' ') press(cursor);
    else if (chosen && (event.key === 'Delete' || event.key === 'Backspace')) {
      change((now) => changeObject(now, selected!));
      onSelect(undefined);
    } else return;
    event.preventDefault();
  };

  const underCursor = room.objects.filter((object) => sameCell(object, cursor)).map(({ name }) => name);
  return (
    <div className="room-map">
      <RoomFrame
        layers={room.layers}
        role="application"
        aria-label={t(messages.map)}
        aria-description={t(messages.mapKeys)}
        tabIndex={0}
        data-autofocus
        data-tool={tool.kind}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onLostPointerCapture={() => (drag.current = undefined)}
        onKeyDown={onKeyDown}
      >
        <RoomPicture
          layers={room.layers}
          objects={room.objects.filter((each) => each === chosen || !chosen || !sameCell(each, chosen))}
        >
          <g transform={placed(room.start)}>
            <Character facing="down" />
          </g>
        </RoomPicture>
        <div className="room-grid" />
        {room.objects.map(
          (object, index) =>
            troubled.has(object.name) && (
              <div key={index} className="escape-cell room-trouble" style={over(onMap(object))} />
            ),
        )}
        {chosen && <div className="escape-cell room-selection" style={over(onMap(chosen))} />}
        <div className="escape-cell room-cursor" style={over(cursor)} />
      </RoomFrame>
      <p className="muted truncate" aria-live="polite">
        {[`x ${cursor.x}, y ${cursor.y}`, ...underCursor].join(' · ')}
      </p>
    </div>
  );
}
