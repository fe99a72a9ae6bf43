import { fromPlain } from '../../python/plain.ts';
import type { Dict } from '../../python/value.ts';
import type { GameRules } from '../rules.ts';
import { chooseMove } from './bot.ts';
import { readRoom } from './check-room.ts';
import { narrate } from './narrate.ts';
import { makeFallbackMove, makeMove } from './play.ts';
import { stageViewOf } from './stage-view.ts';
import { endingOf, firstState, type EscapeState } from './state.ts';
import { viewOf } from './view.ts';

const ENDING_NAMES = { escaped: 'escaped', outOfTurns: 'out of turns', stuck: 'stuck', none: 'unfinished' };

export const escapeRules: GameRules<EscapeState> = {
  start: (setup) => firstState(readRoom(setup)),
  move: makeMove,
  moveByDefault: makeFallbackMove,
  botMove: (state, random) => fromPlain(chooseMove(viewOf(state), random)),
  view: (state) => fromPlain(viewOf(state)) as Dict,
  isSecret: () => false,
  stageView: stageViewOf,
  narrate,
  result: (state) => ({
    ending: ENDING_NAMES[endingOf(state) ?? 'none'],
    rates: [['escaped', state.world.escaped]],
    counts: { moves: state.turn, 'fallback moves': state.fallbacks },
  }),
};
