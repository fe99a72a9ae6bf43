import type { Flow } from '../flow/types.ts';
import { readReply } from '../models/reply.ts';
import { UserError } from '../phrase.ts';
import { stringifyJson } from '../python/json.ts';
import { toPlain } from '../python/plain.ts';
import type { Value } from '../python/value.ts';
import { drive, type GivenAnswer, type GivenReply } from '../runtime/driver.ts';
import type { History, Moment } from '../runtime/history.ts';
import { writeJournal } from '../runtime/journal-write.ts';
import { passagesOf, questionOf } from '../runtime/present.ts';
import { begin, needsAnswer } from '../runtime/step.ts';
import type { Json, Need, Run, StepInput, StepResult } from './types.ts';

function plain(value: Value | undefined): Json | undefined {
  return value === undefined ? undefined : (toPlain(value) as Json);
}

function needOf(flow: Flow, { head }: History): Need {
  if (head.at === null) return { kind: 'end' };
  const pending = begin(flow, head);
  const { name: node, need } = pending;
  if (need.kind === 'reply') return { kind: 'reply', node, messages: need.messages };
  if (!needsAnswer(pending)) return { kind: 'nothing', node };
  const { text, choices, freeText } = questionOf(pending);
  const labels = choices.map(({ label }) => label);
  return {
    kind: 'answer',
    node,
    question: text,
    choices: plain(pending.need.choices) as Json[],
    labels,
    freeText,
  };
}

function replyIn(input: StepInput | undefined): GivenReply | undefined {
  if (!input || !('reply' in input)) return undefined;
  const read = readReply(input.reply);
  if ('refusal' in read) throw new UserError(read.refusal);
  return { value: read.value, source: 'script' };
}

function answerIn(input: StepInput | undefined): GivenAnswer | undefined {
  if (!input || !('answer' in input)) return undefined;
  const { answer } = input;
  return { answer: typeof answer === 'number' ? { choice: answer - 1 } : { text: answer }, source: 'player' };
}

function resultOf(flow: Flow, moment: Moment): StepResult {
  const { step, node, write, value, source } = moment.step;
  const story = passagesOf(flow, moment, { viewer: 'player', language: 'en' }).map(({ text }) => text);
  return { step, node, output: plain(write?.value), value, rehearsal: source === 'rehearsal', story };
}

export function runOf(flow: Flow, history: History): Run {
  return {
    get steps() {
      return history.head.step;
    },
    need: () => needOf(flow, history),
    async step(input) {
      const need = needOf(flow, history);
      if (need.kind === 'end') throw new RangeError('The run has ended.');
      if (input ? !(need.kind in input) : need.kind === 'answer') {
        throw new TypeError(
          `${need.node} needs ${need.kind === 'nothing' ? 'no input' : `{ ${need.kind} }`}.`,
        );
      }
      let taken: Moment | undefined;
      const outcome = await drive({
        flow,
        snapshot: history.head,
        maxSteps: 1,
        reply: () => replyIn(input),
        answer: () => answerIn(input),
        onStep(step, before, after) {
          history.add(step, after);
          taken = { step, before, after };
        },
      });
      if (outcome.status === 'failed') throw outcome.error;
      return resultOf(flow, taken as Moment);
    },
    output: (id) => plain(history.head.outputs.get(id)),
    outputText(id) {
      const value = history.head.outputs.get(id);
      return value === undefined ? undefined : stringifyJson(value);
    },
    save: () => writeJournal(history.header, history.entries).text,
  };
}
