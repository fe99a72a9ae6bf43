import {
  AlignCenterHorizontal,
  AlignCenterVertical,
  AlignEndHorizontal,
  AlignEndVertical,
  AlignHorizontalSpaceBetween,
  AlignStartHorizontal,
  AlignStartVertical,
  AlignVerticalSpaceBetween,
  Network,
} from 'lucide-react';
import { align, distribute, movableItems, type Axis } from '../actions/align.ts';
import { tidy, useTidying } from '../actions/tidy.ts';
import { useBoard } from '../board/store.ts';
import { titles } from '../messages.ts';
import { commandsOf, type CanvasCommand } from './command.ts';

type Action = Pick<CanvasCommand, 'run' | 'enabled'>;

function aligningTo(axis: Axis, share: number): Action {
  return { enabled: () => movableItems().length >= 2, run: () => align(axis, share) };
}

function spreading(axis: Axis): Action {
  return { enabled: () => movableItems().length >= 3, run: () => distribute(axis) };
}

export const layingOut = commandsOf('canvas', {
  tidy: {
    title: titles.tidy,
    icon: Network,
    shortcut: 'L',
    enabled: () => !useTidying.getState() && useBoard.getState().cards.size > 0,
    run: tidy,
  },
});

export const aligning = commandsOf('canvas', {
  alignLeft: { title: titles.alignLeft, icon: AlignStartVertical, ...aligningTo('x', 0) },
  alignCentre: { title: titles.alignCentre, icon: AlignCenterVertical, ...aligningTo('x', 0.5) },
  alignRight: { title: titles.alignRight, icon: AlignEndVertical, ...aligningTo('x', 1) },
  alignTop: { title: titles.alignTop, icon: AlignStartHorizontal, ...aligningTo('y', 0) },
  alignMiddle: { title: titles.alignMiddle, icon: AlignCenterHorizontal, ...aligningTo('y', 0.5) },
  alignBottom: { title: titles.alignBottom, icon: AlignEndHorizontal, ...aligningTo('y', 1) },
  spreadAcross: { title: titles.spreadAcross, icon: AlignHorizontalSpaceBetween, ...spreading('x') },
  spreadDown: { title: titles.spreadDown, icon: AlignVerticalSpaceBetween, ...spreading('y') },
});
