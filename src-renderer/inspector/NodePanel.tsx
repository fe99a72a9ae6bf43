import type { ComponentType, ReactElement } from 'react';
import type { NodeType } from '../../shared/flow/types.ts';
import { isWithin, useNode } from './context.ts';
import { ChatForm } from './forms/ChatForm.tsx';
import { DataForm } from './forms/DataForm.tsx';
import { GameForm } from './forms/GameForm.tsx';
import { InteractForm } from './forms/InteractForm.tsx';
import { JudgementForm } from './forms/JudgementForm.tsx';
import { ProblemNotes } from './parts/Spot.tsx';
import { Identity } from './sections/Identity.tsx';
import { Inputs } from './sections/Inputs.tsx';
import { knownAttributes, otherAttributes, OtherAttributes } from './sections/OtherAttributes.tsx';

/** Each type's form, and the fields of `playgraph.json` that it has spots for. */
const FORMS: Record<NodeType, { readonly Form: ComponentType; readonly meta: readonly string[] }> = {
  Chat: { Form: ChatForm, meta: ['show', 'samples', 'rehearsal', 'fallback', 'model', 'temperature'] },
  Judgement: { Form: JudgementForm, meta: ['show'] },
  Interact: { Form: InteractForm, meta: ['show', 'question', 'label'] },
  Data: { Form: DataForm, meta: ['show'] },
  Game: { Form: GameForm, meta: ['show'] },
};

export function NodePanel(): ReactElement {
  const { node, problems } = useNode();
  const { Form, meta } = FORMS[node.type];
  const fields = [...knownAttributes(node), ...otherAttributes(node), ...meta];
  const general = problems.filter((problem) => !fields.some((field) => isWithin(problem.field, field)));
  return (
    <>
      <Identity>
        <ProblemNotes problems={general} />
      </Identity>
      <Form />
      <Inputs />
      <OtherAttributes />
    </>
  );
}
