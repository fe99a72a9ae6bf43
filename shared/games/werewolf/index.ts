import { phrase, UserError } from '../../phrase.ts';
import { isDict, type Value } from '../../python/value.ts';
import type { GameRules } from '../rules.ts';
import { BOT } from './bots/index.ts';
import { agentsOf } from './engine/match.ts';
import { defaultMove, readMove } from './moves.ts';
import { narrate } from './narrate.ts';
import { teamOf } from './roles.ts';
import { eyesOf, villageView } from './stage-view.ts';
import { openTable, phaseOf, play, refuse, seatOf, seenBy, type Move, type Table } from './table.ts';
import { agentName } from './talk.ts';
import { viewOf } from './view.ts';
import { readVillage } from './village.ts';

const GAME_OVER = phrase('The game is over.', '游戏已经结束。', 'ゲームは終了しています。');

export const werewolfRules: GameRules<Table> = {
  start: (setup, random) => openTable(readVillage(setup), random),

  move(table, value, random) {
    if (table.turn === null) return refuse(table, GAME_OVER);
    if (isDict(value) && value.get('default') === true) return werewolfRules.moveByDefault(table, random);
    let move: Move;
    try {
      move = readMove(table, value);
    } catch (error) {
      if (error instanceof UserError) return refuse(table, error.phrase);
      throw error;
    }
    return play(table, move, random);
  },

  moveByDefault: (table, random) =>
    table.turn === null ? table : play(table, defaultMove(table, random), random),

  botMove(table, random) {
    if (table.turn === null) return null;
    const action = BOT[phaseOf(table)](seenBy(table, table.turn), table.turn, random);
    return new Map<string, Value>().set('move', typeof action === 'number' ? agentName(action) : action);
  },

  view: viewOf,

  isSecret: (table) =>
    table.turn !== null &&
    seatOf(table, table.turn).player !== 'person' &&
    table.village.seats.some(({ player }) => player === 'person'),

  stageView: (table, viewer) => villageView(table, eyesOf(table, viewer, true)),

  narrate: (before, after, viewer, language) =>
    narrate(before, after, eyesOf(after, viewer, false), language),

  result({ match }) {
    const { roles, winner, past } = match;
    return {
      ending: winner ?? 'unfinished',
      rates: winner
        ? agentsOf(match).map((agent) => [roles[agent] ?? '', teamOf(roles[agent]) === winner])
        : [],
      counts: {
        days: Math.max(0, past.length - 1),
        talks: past.reduce((sum, day) => sum + day.talks.length, 0),
      },
    };
  },
};
