import {
  BetweenHorizontalStart,
  CircleDot,
  ClipboardPaste,
  Copy,
  CopyPlus,
  FastForward,
  Flag,
  Frame,
  Pencil,
  Play,
  Plus,
  Scissors,
  Spline,
  StickyNote,
  Trash2,
} from 'lucide-react';
import { NODE_TYPES } from '../../../shared/nodes/index.ts';
import { reveal } from '../../app/selection.ts';
import { runTo, startFrom, toggleBreakpoint } from '../../debugger/actions.ts';
import { copySelection, cutSelection, duplicateSelection, pasteClipboard } from '../actions/clipboard.ts';
import { removeSelection, setStart } from '../actions/edit.ts';
import { addGroup, addNote } from '../actions/notes.ts';
import { addNodeOfType } from '../add.ts';
import { selectedCard, selectedItems, selectedLink, usePicked } from '../board/selection.ts';
import type { Card } from '../board/types.ts';
import { chooseTarget, openChooser } from '../controls/popups.ts';
import { text, titles } from '../messages.ts';
import { commandsOf, type CanvasCommand } from './command.ts';

export const anySelected = (): boolean => selectedItems().length > 0;

/** The browser's own clipboard events handle these keys, since they need no permission. */
const elsewhere = (): boolean => false;

function forCard(
  run: (card: Card) => unknown,
  suits: (card: Card) => boolean = () => true,
): Pick<CanvasCommand, 'run' | 'enabled'> {
  return {
    enabled: () => [selectedCard()].some((card) => card && suits(card)),
    run: () => run(selectedCard() as Card),
  };
}

function connecting(branch: 'true' | 'false' | undefined): Pick<CanvasCommand, 'run' | 'enabled' | 'icon'> {
  const exitOf = (card: Card): string | undefined => card.exits.find((exit) => exit.branch === branch)?.field;
  return {
    icon: Spline,
    ...forCard(
      (card) => chooseTarget({ source: card.key, field: exitOf(card) as string }),
      (card) => exitOf(card) !== undefined,
    ),
  };
}

function editSelection(): void {
  const [item] = selectedItems();
  if (item?.kind === 'card') reveal({ nodeKey: item.key, field: 'class' });
  else usePicked.setState({ editing: item?.key });
}

export const ADD_COMMANDS = commandsOf(
  'canvas',
  Object.fromEntries(
    NODE_TYPES.map((type) => [`add${type}`, { title: text.addType(type), run: () => addNodeOfType(type) }]),
  ),
);

export const building = commandsOf('canvas', {
  addNode: { title: titles.addNode, icon: Plus, shortcut: 'A', run: () => openChooser() },
  addNote: { title: titles.addNote, icon: StickyNote, shortcut: 'N', run: () => addNote() },
  group: { title: titles.group, icon: Frame, shortcut: ['G', 'Mod+G'], run: addGroup },
  connect: { title: titles.connect, shortcut: 'C', ...connecting(undefined) },
  connectTrue: { title: titles.connectTrue, shortcut: 'C', ...connecting('true') },
  connectFalse: { title: titles.connectFalse, shortcut: 'Shift+C', ...connecting('false') },
  insert: {
    title: titles.insert,
    icon: BetweenHorizontalStart,
    enabled: () => selectedLink() !== undefined,
    run: () => openChooser({ from: selectedLink(), between: true }),
  },
  setStart: { title: titles.setStart, icon: Flag, ...forCard(setStart, ({ isStart }) => !isStart) },
});

export const running = commandsOf('run', {
  startFrom: { title: titles.startFrom, icon: Play, ...forCard(({ key }) => startFrom(key)) },
  runTo: { title: titles.runTo, icon: FastForward, ...forCard(({ key }) => runTo(key)) },
  breakpoint: {
    title: titles.breakpoint,
    icon: CircleDot,
    shortcut: 'F9',
    takesKey: undefined,
    ...forCard(({ key }) => toggleBreakpoint(key)),
  },
});

export const editing = commandsOf('edit', {
  edit: {
    title: titles.edit,
    icon: Pencil,
    shortcut: ['Enter', 'F2'],
    takesKey: ({ target }) => target instanceof Element && target.matches('.react-flow'),
    enabled: () => selectedItems().length === 1,
    run: editSelection,
  },
  cut: {
    title: titles.cut,
    icon: Scissors,
    shortcut: 'Mod+X',
    takesKey: elsewhere,
    enabled: anySelected,
    run: cutSelection,
  },
  copy: {
    title: titles.copy,
    icon: Copy,
    shortcut: 'Mod+C',
    takesKey: elsewhere,
    enabled: anySelected,
    run: copySelection,
  },
  paste: {
    title: titles.paste,
    icon: ClipboardPaste,
    shortcut: 'Mod+V',
    takesKey: elsewhere,
    run: () => pasteClipboard(),
  },
  duplicate: {
    title: titles.duplicate,
    icon: CopyPlus,
    shortcut: 'Mod+D',
    enabled: anySelected,
    run: duplicateSelection,
  },
  remove: {
    title: titles.remove,
    icon: Trash2,
    shortcut: ['Delete', 'Backspace'],
    enabled: () => anySelected() || selectedLink() !== undefined,
    run: removeSelection,
  },
});
