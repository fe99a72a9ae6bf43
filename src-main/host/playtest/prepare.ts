import type { Flow } from '../../../shared/flow/types.ts';
import { phrase, UserError } from '../../../shared/phrase.ts';
import { type Dict, List, type Value } from '../../../shared/python/value.ts';
import { readJournal } from '../../../shared/runtime/journal-read.ts';
import type { Plan } from '../../../shared/runtime/playtest/plan.ts';
import { requireReadable } from '../../../shared/runtime/playtest/rules.ts';
import type { Playtest } from '../../../shared/runtime/playtest/setup.ts';
import type { Source, Step } from '../../../shared/runtime/snapshot.ts';
import { journalName, journalText, runIds } from '../runs/catalog.ts';
import { startNode } from '../runs/start.ts';

const MOST_RUNS = 100;
const MOST_REPLIES_A_NODE = 500;
/** Stand-ins are left out, so that a rehearsal never changes what the next one draws from. */
const REAL_SOURCES: readonly (Source | undefined)[] = ['model', 'script', 'author'];

const NOTHING_RECORDED = phrase(
  'No recorded run of this game has a reply from a model. Play it with a model first, or rehearse without recorded replies.',
  '此游戏的运行记录中没有模型的回复。请先用模型游玩，或不使用已记录的回复。',
  'このゲームの実行記録にはモデルの返答がありません。先にモデルでプレイするか、記録済みの返答を使わずに実行してください。',
);

function realSteps(dir: string, id: string): Step[] {
  try {
    const text = journalText(dir, id);
    if (!REAL_SOURCES.some((source) => text.includes(`"source":"${source}"`))) return [];
    return readJournal(text, journalName(id)).history.steps.filter(
      ({ messages, source }) => messages && REAL_SOURCES.includes(source),
    );
  } catch (error) {
    // A damaged journal is reported where it is opened; here it only has nothing to give.
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** What models replied at each node in the game's latest runs. */
export function recordedReplies(dir: string): Dict {
  const replies = new Map<string, List>();
  let runs = 0;
  for (const id of runIds(dir)) {
    const steps = realSteps(dir, id);
    for (const { node, write } of steps) {
      const known = replies.get(node) ?? List.adopt<Value>([]);
      if (write && known.length < MOST_REPLIES_A_NODE) replies.set(node, known.append(write.value));
    }
    if (steps.length > 0 && ++runs === MOST_RUNS) break;
  }
  if (replies.size === 0) throw new UserError(NOTHING_RECORDED);
  return replies;
}

/** The plan's rules are checked beside the game's own. */
export function preparePlaytest(dir: string, flow: Flow, plan: Plan): Playtest {
  const rules = [...flow.meta.rules, ...plan.rules].filter(({ expression }) => expression.trim() !== '');
  requireReadable(rules);
  return {
    flow,
    start: startNode(flow),
    plan: { ...plan, rules },
    recorded: plan.recorded ? recordedReplies(dir) : undefined,
  };
}
