import { promptOf } from '../flow/resolve.ts';
import type { Flow, FlowNode, NodeName } from '../flow/types.ts';
import type { Message } from '../models/types.ts';
import { APPEND, OVERWRITE, type Effect, type Need, type StepContext } from '../nodes/kind.ts';
import { phrase, type Phrase } from '../phrase.ts';
import { formatTemplate, toValue, type PyObject, type Scope } from '../python/index.ts';
import { isDict, type Dict, type Value } from '../python/value.ts';
import { randomFor, type Random } from '../random.ts';
import { programOf, type Linked, type Program } from './program.ts';
import { asItIs, bind, evaluateField, inputScope } from './scope.ts';
import { entriesOf, type GameSlot, type Snapshot, type Step } from './snapshot.ts';
import { locate, StepError, stepError } from './step-error.ts';

/** How a reply or an answer was come by. */
export type Origin = Pick<Step, 'source' | 'reply' | 'model' | 'usage' | 'ms'>;

/** The step about to be taken: what it needs from outside, and how it is recorded once it has that. */
export interface Pending<Needs extends Need = Need> {
  readonly flow: Flow;
  readonly snapshot: Snapshot;
  readonly node: FlowNode;
  readonly name: NodeName;
  readonly need: Needs;
  conclude(effect: Effect, origin?: Origin): Step;
}

export type PendingReply = Pending<Extract<Need, { kind: 'reply' }>>;
export type PendingAnswer = Pending<Extract<Need, { kind: 'answer' }>>;

export function needsReply(pending: Pending): pending is PendingReply {
  return pending.need.kind === 'reply';
}

export function needsAnswer(pending: Pending): pending is PendingAnswer {
  return pending.need.kind === 'answer';
}

/** Takes a step that needs nothing from outside. */
export function finishAlone(pending: Pending): Step {
  if (pending.need.kind !== 'nothing')
    throw new RangeError(`${pending.name} needs its ${pending.need.kind}.`);
  return pending.conclude(pending.need.finish());
}

const TEMPLATES = [
  ['system', 'system_template'],
  ['user', 'human_template'],
] as const;

class RunningNode implements StepContext, Pending {
  readonly node: FlowNode;
  readonly name: NodeName;
  readonly attributes: Dict;
  readonly need: Need;
  private readonly bound: Map<string, PyObject>;
  private readonly scope: Scope;

  constructor(
    readonly flow: Flow,
    readonly snapshot: Snapshot,
    private readonly program: Program,
    private readonly linked: Linked,
  ) {
    this.node = linked.node;
    this.name = linked.name;
    this.attributes = linked.node.attributes;
    this.requireRunnable();
    const inputs = inputScope(program, snapshot, linked);
    const bound = (this.bound = bind(linked, inputs));
    this.scope = bound.size === 0 ? inputs : (name) => (bound.has(name) ? bound.get(name) : inputs(name));
    this.need = linked.kind.begin(this);
    // A broken link would throw away a reply that was paid for.
    if (this.need.kind !== 'nothing') this.follow('next_module');
  }

  get game(): GameSlot | undefined {
    return this.snapshot.games.get(this.linked.outputId);
  }

  evaluate(field: string): PyObject {
    return evaluateField(this.node, field, this.attributes.get(field), this.scope, asItIs);
  }

  evaluateAsValue(field: string): Value {
    return evaluateField(this.node, field, this.attributes.get(field), this.scope, toValue);
  }

  fileOf(field: string): string | undefined {
    const input = this.linked.inputs.get(String(this.attributes.get(field)).trim());
    return input?.kind === 'file' ? input.path : undefined;
  }

  random(purpose: string): Random {
    return randomFor(this.snapshot.seed, this.snapshot.step, purpose);
  }

  fail(field: string | undefined, message: Phrase, culprit?: Value): never {
    throw stepError(this.node, field, message, culprit === undefined ? undefined : { value: culprit });
  }

  messages(): Message[] {
    const prompt = promptOf(this.flow, this.node, this.snapshot.outputs);
    if ('problem' in prompt) this.fail('prompt', prompt.problem);
    const standIn = prompt.file === undefined ? undefined : this.snapshot.inputs.get(prompt.file);
    return TEMPLATES.map(([role, key]) => {
      const template = (isDict(standIn) ? standIn : prompt.value).get(key);
      const file = prompt.file ?? this.node.file;
      if (typeof template !== 'string') {
        const reason = phrase(
          `The prompt needs a text called ${key}.`,
          `提示词缺少文本 ${key}。`,
          `プロンプトに文字列 ${key} が必要です。`,
        );
        throw new StepError({ node: this.name, file, field: `prompt.${key}`, reason });
      }
      try {
        return { role, content: formatTemplate(template, (name) => this.bound.get(name)) };
      } catch (error) {
        throw locate(error, this.node, `prompt.${key}`, template, file);
      }
    });
  }

  conclude(effect: Effect, origin?: Origin): Step {
    return {
      kind: 'step',
      step: this.snapshot.step + 1,
      node: this.name,
      next: this.follow(effect.exit ?? 'next_module'),
      write: effect.output === undefined ? undefined : this.writeOf(effect.output),
      messages: effect.messages,
      choices: effect.choices,
      choice: effect.choice,
      value: effect.value,
      game: effect.game,
      warning: effect.warning,
      source: origin?.source,
      reply: origin?.reply,
      model: origin?.model,
      usage: origin?.usage,
      ms: origin?.ms,
    };
  }

  private writeOf(value: Value): Step['write'] {
    const to = this.linked.outputId;
    const append = this.linked.mode === 'append';
    const first = append && !this.snapshot.outputs.has(to);
    const onto = first ? entriesOf(this.program.outputs.get(to)?.unwritten) : undefined;
    return onto?.length ? { to, value, append, onto } : { to, value, append };
  }

  private requireRunnable(): void {
    if (this.program.duplicates.has(this.name)) {
      this.fail(
        'id',
        phrase(
          'Two nodes have this name. Give one another id.',
          '有两个节点同名，请修改其中一个的 id。',
          '同じ名前のノードが二つあります。片方の id を変えてください。',
        ),
      );
    }
    if (this.linked.mode === 'unknown') {
      const modes = [`"${OVERWRITE}"`, `"${APPEND}"`];
      this.fail(
        'output',
        phrase(
          `It must be ${modes.join(' or ')}.`,
          `必须是 ${modes.join(' 或 ')}。`,
          `${modes.join(' か ')} にしてください。`,
        ),
      );
    }
    for (const [name, input] of this.linked.inputs) {
      if (input.kind !== 'file' && input.kind !== 'output') this.fail(`input.${name}`, input.message);
    }
  }

  private follow(field: string): NodeName | null {
    const target = this.linked.exits.get(field);
    if (target === null || (target !== undefined && this.program.find(target))) return target;
    return this.fail(
      field,
      target === undefined
        ? phrase(
            'It must give a type, a class and an id, or be None.',
            '必须给出 type、class 和 id，或为 None。',
            'type・class・id を指定するか、None にしてください。',
          )
        : phrase(
            `It leads to ${target}, which does not exist. Connect it to a node, or to None to end the game.`,
            `它指向不存在的 ${target}。请连接到某个节点，或设为 None 以结束游戏。`,
            `存在しない ${target} につながっています。ノードにつなぐか、None にしてゲームを終了させてください。`,
          ),
    );
  }
}

/** Starts the step at `snapshot.at`. Pure: it reads the snapshot and changes nothing. Throws a `StepError`. */
export function begin(flow: Flow, snapshot: Snapshot): Pending {
  if (snapshot.at === null) throw new RangeError('The run has ended.');
  const program = programOf(flow);
  const node = program.find(snapshot.at);
  if (node) return new RunningNode(flow, snapshot, program, program.link(node));
  const reason = phrase(
    'The run stands at this node, but the game no longer has it. Put it back, or go on from another node.',
    '运行停在此节点，但游戏中已没有它。请恢复该节点，或从其他节点继续。',
    '実行はこのノードで止まっていますが、ゲームにはもうありません。元に戻すか、別のノードから続けてください。',
  );
  throw new StepError({ node: snapshot.at, reason });
}
