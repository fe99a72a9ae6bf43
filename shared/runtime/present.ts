import { memoize } from '../flow/memo.ts';
import { metaOf } from '../flow/resolve.ts';
import type { Flow, FlowNode } from '../flow/types.ts';
import { rulesOf } from '../games/index.ts';
import type { Viewer } from '../games/rules.ts';
import { readableSoFar } from '../models/partial.ts';
import { UserError, type Language } from '../phrase.ts';
import { templateFields } from '../python/analysis.ts';
import { formatTemplate, PyError, str, type Scope } from '../python/index.ts';
import { isDict, type Value } from '../python/value.ts';
import type { Moment } from './history.ts';
import { programOf } from './program.ts';
import type { Passage, Question } from './scene.ts';
import { either, gameScope, keysScope, nodeScope, wideScope } from './scope.ts';
import { mustHide } from './secrecy.ts';
import { exampleIn, promptText } from './shapes/example.ts';
import type { Snapshot } from './snapshot.ts';
import { StepError } from './step-error.ts';
import { begin, needsAnswer, type PendingAnswer } from './step.ts';

export interface Audience {
  readonly viewer: Viewer;
  readonly language: Language;
}

const LABEL_KEYS = ['label', 'text', 'name', 'title'];

/** A presentation template never fails a run: one that can't be filled gives nothing. */
function filled<Result>(fill: () => Result): Result | undefined {
  try {
    return fill();
  } catch (error) {
    if (error instanceof PyError || error instanceof UserError) return undefined;
    throw error;
  }
}

function fill(template: string | undefined, scope: Scope): string | undefined {
  return template === undefined ? undefined : filled(() => formatTemplate(template, scope));
}

function textFields(value: Value): string[] {
  const parts = isDict(value) ? [...value.values()] : [value];
  return parts.filter((part): part is string => typeof part === 'string' && part.trim() !== '');
}

export function labelScope(choice: Value): Scope {
  return keysScope('choice', choice);
}

/** The keys that a Chat's replies are meant to have, going by its samples and its prompt's example. */
const replyKeys = memoize((flow: Flow) =>
  memoize((node: FlowNode): ReadonlySet<string> => {
    const replies = [exampleIn(promptText(flow, node)), ...(metaOf(flow, node).samples ?? [])];
    return new Set(replies.flatMap((reply) => (isDict(reply) ? [...reply.keys()] : [])));
  }),
);

/** What a `show` template sees: the output and its keys, the node's own names, then the game's. */
export function showScope(
  flow: Flow,
  before: Snapshot,
  node: FlowNode,
  output: Value,
  after = before,
): Scope {
  const game = gameScope(flow, after);
  // A key that this reply left out must not be filled from another node's.
  const others: Scope = (name) =>
    node.type === 'Chat' && replyKeys(flow)(node).has(name) ? undefined : game(name);
  return either(keysScope('output', output), either(nodeScope(flow, before, node), others));
}

function labelOf(template: string | undefined, choice: Value): string {
  const named = isDict(choice) ? LABEL_KEYS.flatMap((key) => textFields(choice.get(key) ?? null)) : [];
  return fill(template, labelScope(choice)) || (named[0] ?? textFields(choice)[0] ?? str(choice));
}

/** The keys of the output that a `show` template reads. With no template, any may be shown. */
function shownKeys(show: string | undefined): Set<string> | undefined {
  if (show === undefined) return undefined;
  const fields = filled(() => templateFields(show)) ?? [];
  return new Set(fields.map(({ name, path }) => (name === 'output' ? String(path[0]) : name)));
}

function shownText(flow: Flow, { step, before, after }: Moment): string {
  const node = programOf(flow).find(step.node);
  const meta = node && metaOf(flow, node);
  const output = step.write ? step.write.value : (step.value ?? null);
  const shown = node && fill(meta?.show, showScope(flow, before, node, output, after));
  if (shown !== undefined) return shown;
  if (step.choices) return step.choice === undefined ? str(output) : labelOf(meta?.label, output);
  if (!step.messages) return '';
  // A template that failed still tells which fields the player was meant to see.
  const meant = shownKeys(meta?.show);
  const visible = meant && isDict(output) ? new Map([...output].filter(([key]) => meant.has(key))) : output;
  return textFields(visible).join('\n\n');
}

function narration({ step, before }: Moment, { viewer, language }: Audience): string[] {
  if (!step.game || !step.write) return [];
  return rulesOf(step.game.name).narrate(
    before.games.get(step.write.to)?.state,
    step.game.state,
    viewer,
    language,
  );
}

/** What the player sees of one step. */
export function passagesOf(flow: Flow, moment: Moment, audience: Audience): Passage[] {
  const { step } = moment;
  if (step.game) {
    const node = programOf(flow).find(step.node);
    const template = node && metaOf(flow, node).show;
    // The author's template reads the new view, which may be another seat's.
    if (template === undefined || (template !== '' && mustHide(moment.after, audience.viewer))) {
      return narration(moment, audience).map((text) => ({ step: step.step, kind: 'event', text }));
    }
  } else if (mustHide(moment.before, audience.viewer)) return [];
  const text = shownText(flow, moment).trim();
  if (text === '') return [];
  const standIn = step.source === 'rehearsal' || step.source === 'fallback' ? step.source : undefined;
  return [{ step: step.step, kind: step.choices ? 'answer' : 'story', text, standIn }];
}

export function questionOf({ flow, snapshot, node, need }: PendingAnswer): Question {
  const meta = metaOf(flow, node);
  return {
    text: fill(meta.question, wideScope(flow, snapshot, node)) ?? '',
    choices: need.choices.toArray().map((value) => ({ label: labelOf(meta.label, value), value })),
    freeText: need.freeText,
  };
}

export function statusOf(flow: Flow, snapshot: Snapshot, viewer: Viewer): string {
  return mustHide(snapshot, viewer) ? '' : (fill(flow.meta.status, gameScope(flow, snapshot)) ?? '');
}

/** The Interact that the run stands at, if it does and the node can run. */
export function waitingAt(flow: Flow, snapshot: Snapshot): PendingAnswer | undefined {
  if (snapshot.at === null || programOf(flow).find(snapshot.at)?.type !== 'Interact') return undefined;
  try {
    const pending = begin(flow, snapshot);
    return needsAnswer(pending) ? pending : undefined;
  } catch (error) {
    if (error instanceof StepError) return undefined;
    throw error;
  }
}

/** What the player may read of a reply that is still streaming: only the fields that the step will show. */
export function writingOf(flow: Flow, snapshot: Snapshot, streamed: string, viewer: Viewer): string {
  const node = snapshot.at === null ? undefined : programOf(flow).find(snapshot.at);
  if (!node || mustHide(snapshot, viewer)) return '';
  return readableSoFar(streamed, shownKeys(metaOf(flow, node).show));
}
