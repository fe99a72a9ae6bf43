import type { ReactElement } from 'react';
import { bindingsFieldOf } from '../../../shared/flow/code.ts';
import { evaluate, toValue } from '../../../shared/python/index.ts';
import { readOperand } from '../../../shared/wiring/read.ts';
import { setSlot, slotValue, type Slot } from '../../../shared/wiring/wire.ts';
import { writeLiteral } from '../../../shared/wiring/write.ts';
import { edit, redo, undo } from '../../app/draft.ts';
import { CodeField } from '../../code/CodeField.tsx';
import { useText } from '../../ui/index.ts';
import { useNode } from '../context.ts';
import { Mend } from './Mend.tsx';
import { messages } from './messages.ts';
import { attempt, Preview } from './Preview.tsx';
import { marksOf, useProblemsAt } from './Spot.tsx';
import { captionOf, vocabularyAt } from './vocabulary.ts';

export const DRAFT_HISTORY = { undo, redo };

interface ExpressionFieldProps {
  readonly slot: Slot;
  /** What the expression is for. */
  readonly label: string;
  /** Shows only the value. */
  readonly folded?: boolean;
}

/** The Python of one of a node's expressions, and its value. */
export function ExpressionField({ slot, label, folded }: ExpressionFieldProps): ReactElement {
  const t = useText();
  const inspected = useNode();
  const { flow, node } = inspected;
  const field = slot.in === 'bindings' ? `${bindingsFieldOf(node)}.${slot.name}` : slot.name;
  const problems = useProblemsAt(field);
  const text = slotValue(flow, node, slot) ?? '';
  const write = (next: string, gesture?: string): void =>
    edit((now) => setSlot(now, node.key, slot, next), gesture);
  if (typeof text !== 'string') {
    return <Mend found={text} action={messages.makeExpression} onMend={() => write(writeLiteral(text))} />;
  }

  const { names, scope } = vocabularyAt(inspected, node, slot);
  // A fixed value needs no preview beside its own form.
  const plain = text.trim() === '' || readOperand(text, () => undefined)?.kind === 'literal';
  const outcome = plain ? undefined : attempt(() => toValue(evaluate(text, scope)));
  const explained = outcome?.fault && problems.some((problem) => problem.severity === 'error');
  return (
    <>
      {!folded && (
        <div className="inspector-python">
          <span aria-hidden>Python</span>
          <CodeField
            language="expression"
            label={t(messages.inPython(label))}
            value={text}
            onChange={(next) => write(next, `${node.key}:${field}`)}
            names={names}
            scope={scope}
            marks={marksOf(problems)}
            history={DRAFT_HISTORY}
          />
        </div>
      )}
      {outcome && !explained && <Preview outcome={outcome} caption={captionOf(inspected)} />}
    </>
  );
}
