import { phrase, type Phrase } from '../phrase.ts';
import { stringifyJson } from '../python/json.ts';
import { isDict, isList, type Value } from '../python/value.ts';
import { autoAnswer } from './auto-player.ts';
import { rehearse } from './rehearsal.ts';
import { applyStep, type Snapshot, type Step } from './snapshot.ts';
import { StepError, type Culprit } from './step-error.ts';
import { begin, finishAlone, needsAnswer, needsReply, type Pending, type PendingReply } from './step.ts';

const STEPS_AHEAD = 40;
/** Each has its own seed, and its own place in every list of choices. */
const FUTURES = 3;

/** The subscripts that lead from `value` to `part`, if it is in there. */
function pathTo(part: unknown, value: Value, path = ''): string | undefined {
  if (part === value) return path;
  const children = isDict(value) ? value : isList(value) ? value.toArray().entries() : [];
  for (const [key, child] of children) {
    const found = pathTo(part, child, `${path}[${stringifyJson(key)}]`);
    if (found !== undefined) return found;
  }
  return undefined;
}

function complaint({ value, key }: Culprit, path: string): Phrase | undefined {
  const [en, zh, ja] =
    path === ''
      ? ['The reply', '回复', '返答']
      : [`The reply's ${path}`, `回复中的 ${path} `, `返答の ${path} `];
  if (typeof key === 'string') {
    const name = JSON.stringify(key);
    return isDict(value)
      ? phrase(`${en} has no key ${name}.`, `${zh}缺少键 ${name}。`, `${ja}にキー ${name} がありません。`)
      : phrase(
          `${en} must be an object with the key ${name}.`,
          `${zh}必须是含有键 ${name} 的对象。`,
          `${ja}はキー ${name} を持つオブジェクトでなければなりません。`,
        );
  }
  if (key !== undefined && !isList(value)) return undefined;
  return phrase(
    `${en} must be a list with enough items.`,
    `${zh}必须是含有足够元素的列表。`,
    `${ja}は十分な要素を持つリストでなければなりません。`,
  );
}

export function standInStep(pending: Pending): Step {
  if (needsAnswer(pending)) return pending.conclude(pending.need.finish(autoAnswer(pending)));
  return needsReply(pending)
    ? pending.conclude(pending.need.finish(rehearse(pending)))
    : finishAlone(pending);
}

function stepIn(future: number, pending: Pending): Step {
  if (!needsAnswer(pending) || pending.need.choices.length === 0) return standInStep(pending);
  return pending.conclude(pending.need.finish({ choice: future % pending.need.choices.length }));
}

function firstStumble(pending: PendingReply, from: Snapshot, future: number): StepError | undefined {
  let snapshot = { ...from, seed: from.seed + future };
  try {
    for (let count = 0; count < STEPS_AHEAD && snapshot.at !== null; count++) {
      snapshot = applyStep(snapshot, stepIn(future, begin(pending.flow, snapshot)));
    }
  } catch (error) {
    if (error instanceof StepError) return error;
    throw error;
  }
  return undefined;
}

/**
 * What the next nodes would miss in a reply. They are rehearsed with it, rather than read, so that a key
 * counts as needed only on the branch that this very reply takes.
 */
export function missingFrom(reply: Value, pending: PendingReply): Phrase | undefined {
  const after = applyStep(pending.snapshot, pending.conclude(pending.need.finish(reply)));
  for (let future = 0; future < FUTURES; future++) {
    const stumble = firstStumble(pending, after, future);
    // What only a stand-in reads is no fault of the model's.
    const culprit = stumble?.failure.field === 'rehearsal' ? undefined : stumble?.culprit;
    const path = culprit && pathTo(culprit.value, reply);
    if (culprit && path !== undefined) return complaint(culprit, path);
  }
  return undefined;
}
