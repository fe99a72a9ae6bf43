import { boardAfter, emptyBoard } from '../board.ts';
import type { Table } from '../table.ts';
import { agentName } from '../talk.ts';
import { LIMITS, MAX_NAME, oneLine, type Village } from '../village.ts';
import { LogError, type Line } from './lines.ts';
import { replayLog } from './replay.ts';
import type { Roster } from './roster.ts';

/** A logged game after one of its lines. */
export interface Frame {
  readonly table: Table;
  readonly line: Line;
}

export interface Recording {
  readonly frames: readonly Frame[];
  /** Why the frames stop before the end of the log. */
  readonly error?: LogError;
}

/** Official logs name each agent's program, often the same for all, and then numbers serve better. */
function villageOf({ roles, names }: Roster): Village {
  const distinct = new Set(names).size === names.length && !names.includes('');
  const seats = names.map((name, index) => ({
    name: distinct ? oneLine(name).slice(0, MAX_NAME) : agentName(roles.length - names.length + index),
    player: 'bot' as const,
    persona: '',
    face: index + 1,
    role: null,
  }));
  return {
    seats,
    ownWords: false,
    language: 'en',
    tries: LIMITS.tries.usual,
    speeches: LIMITS.speeches.usual,
  };
}

function record(text: string, allowSilence: boolean): Recording {
  const frames: Frame[] = [];
  try {
    replayLog(text, {
      allowSilence,
      onMove(match, line, roster) {
        const last = frames.at(-1)?.table;
        let board = last?.board ?? emptyBoard(match);
        if (last && line.kind === 'talk') board = boardAfter(board, match, Number(line.day));
        const village = last?.village ?? villageOf(roster);
        frames.push({
          line,
          table: { village, match, board, turn: null, unready: [], notes: [], moves: [], refusal: null },
        });
      },
    });
    return { frames };
  } catch (error) {
    if (error instanceof LogError) return { frames, error };
    throw error;
  }
}

/** A log as frames to step through, as far as it keeps to the rules. */
export function readRecording(text: string): Recording {
  const strict = record(text, false);
  const lenient = strict.error && record(text, true);
  return lenient && !lenient.error ? lenient : strict;
}
