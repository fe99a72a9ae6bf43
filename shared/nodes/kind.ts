import type { NodeType, Problem } from '../flow/types.ts';
import type { Message } from '../models/types.ts';
import type { Phrase } from '../phrase.ts';
import type { PyObject } from '../python/index.ts';
import type { Dict, List, Value } from '../python/value.ts';
import type { Random } from '../random.ts';
import type { Answer } from '../runtime/scene.ts';
import type { GameSlot, Step } from '../runtime/snapshot.ts';

export const OVERWRITE = '{class_output_data}';
export const APPEND = '{class_output_data_append}';

/** An attribute beyond `class` and `id`. Reading, checks and renames all work from these descriptions. */
export interface Field {
  readonly name: string;
  /** `inputs` maps names to paths; `bindings` maps names to expressions over the inputs; `value` is any JSON. */
  readonly kind:
    'inputs' | 'bindings' | 'expression' | 'prompt' | 'outputMode' | 'exit' | 'flag' | 'value' | 'option';
  /** What a new node has. Without it, a new node leaves the attribute out. */
  readonly initial?: Value;
  /** The node cannot run without it. */
  readonly required?: boolean;
  readonly options?: readonly string[];
  /** Playgraph's own, unknown to ImaGetCha. */
  readonly addition?: boolean;
}

/** What a node may see and do while it runs. Errors thrown here name the field. */
export interface StepContext {
  readonly attributes: Dict;
  /** The value of an expression attribute, over the node's inputs and bindings. */
  evaluate(field: string): PyObject;
  /** The same, as it would be written to a file. */
  evaluateAsValue(field: string): Value;
  /** The file that an expression attribute stands for, when it is just an input's name. */
  fileOf(field: string): string | undefined;
  /** The node's prompt, filled from its bindings. */
  messages(): readonly Message[];
  /** The game that this node's class runs, once started. */
  readonly game: GameSlot | undefined;
  random(purpose: string): Random;
  /** `culprit` is the value at fault, so that a model which wrote it can be asked again. */
  fail(field: string, message: Phrase, culprit?: Value): never;
}

/** What a node did. `exit` is the attribute to follow, `next_module` unless given. */
export interface Effect extends Pick<Step, 'messages' | 'choices' | 'choice' | 'value' | 'game' | 'warning'> {
  readonly output?: Value;
  readonly exit?: string;
}

/** What a node needs from outside, and how it then finishes. */
export type Need =
  | { readonly kind: 'nothing'; finish(): Effect }
  | { readonly kind: 'reply'; readonly messages: readonly Message[]; finish(reply: Value): Effect }
  | {
      readonly kind: 'answer';
      readonly choices: List;
      readonly freeText: boolean;
      finish(answer: Answer): Effect;
    };

export interface NodeKind {
  readonly type: NodeType;
  readonly summary: Phrase;
  /** Playgraph's own, unknown to ImaGetCha. */
  readonly addition: boolean;
  /** In the order that a new node writes them. */
  readonly fields: readonly Field[];
  /** Any one of these attributes implies the type, for a node that doesn't state it. */
  readonly impliedBy: readonly string[];
  /** `byMode` follows the node's `output` attribute. */
  readonly writes: 'nothing' | 'overwrite' | 'byMode';
  /** Its expressions may call `randint`, `choice` and `shuffle`. */
  readonly drawsRandomly?: boolean;
  /** Checks that the field descriptions can't express. */
  check?(attributes: Dict): Pick<Problem, 'severity' | 'field' | 'message'>[];
  begin(context: StepContext): Need;
}

export const INPUT_FIELD: Field = { name: 'input', kind: 'inputs', initial: new Map() };
export const NEXT_FIELD: Field = { name: 'next_module', kind: 'exit', initial: null };
