import { checkFlow } from '../flow/check/index.ts';
import { nameOf } from '../flow/node.ts';
import { cleanPath } from '../flow/paths.ts';
import { readFlow, refuseIncomplete } from '../flow/read.ts';
import { findNode, leadsOutside, startOf } from '../flow/resolve.ts';
import type { Flow } from '../flow/types.ts';
import { History } from '../runtime/history.ts';
import { readJournal } from '../runtime/journal-read.ts';
import { newHeader } from '../runtime/journal.ts';
import { runOf } from './run.ts';
import type { Game } from './types.ts';

export function gameOf(flow: Flow): Game {
  return {
    nodes: flow.nodes.map(nameOf),
    check: (options) =>
      checkFlow(flow, options).map(({ severity, node = null, file = null, message }) => ({
        severity,
        node,
        file,
        message: message.en,
      })),
    start({ seed = 0, at = startOf(flow).name } = {}) {
      refuseIncomplete(flow);
      if (!Number.isSafeInteger(seed)) throw new RangeError('The seed must be a whole number.');
      if (at === undefined || !findNode(flow, at))
        throw new RangeError(`The game has no node ${at ? `${at} ` : ''}to start at.`);
      return runOf(flow, new History(newHeader(seed, at)));
    },
    resume(saved) {
      refuseIncomplete(flow);
      return runOf(flow, readJournal(saved, 'The saved run').history);
    },
  };
}

/** A game from its files' texts, by their paths in its folder. A broken game loads too, so that it can be checked. */
export function gameFromFiles(files: Readonly<Record<string, string>>): Game {
  const texts = Object.entries(files).map(([written, text]): [string, string] => {
    const path = cleanPath(written);
    if (path === undefined) throw new RangeError(leadsOutside(written).en);
    return [path, text.replace(/^\uFEFF/, '')];
  });
  return gameOf(readFlow(new Map(texts)));
}
