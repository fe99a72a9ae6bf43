import { Cable } from 'lucide-react';
import type { ReactElement } from 'react';
import { bindingsFieldOf } from '../../../shared/flow/code.ts';
import { nameOf } from '../../../shared/flow/node.ts';
import { evaluate, toValue } from '../../../shared/python/index.ts';
import type { Value } from '../../../shared/python/value.ts';
import type { Snapshot } from '../../../shared/runtime/snapshot.ts';
import { arrivalAt } from '../../../shared/wiring/arrival.ts';
import { unwiredClasses, wireClass } from '../../../shared/wiring/class-names.ts';
import { snapshotBefore } from '../../../shared/wiring/preview.ts';
import { readOperand } from '../../../shared/wiring/read.ts';
import { setSlot, slotValue, type Slot } from '../../../shared/wiring/wire.ts';
import { writeLiteral } from '../../../shared/wiring/write.ts';
import { edit, redo, undo } from '../../app/draft.ts';
import { CodeField } from '../../code/CodeField.tsx';
import { Button, useText } from '../../ui/index.ts';
import { useNode } from '../context.ts';
import { Mend } from './Mend.tsx';
import { messages } from './messages.ts';
import { attempt, Preview, type Outcome } from './Preview.tsx';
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
  const { flow, node, run } = inspected;
  const field = slot.in === 'bindings' ? `${bindingsFieldOf(node)}.${slot.name}` : slot.name;
  const problems = useProblemsAt(field);
  const text = slotValue(flow, node, slot) ?? '';
  const write = (next: string, gesture?: string): void =>
    edit((now) => setSlot(now, node.key, slot, next), gesture);
  if (typeof text !== 'string') {
    return <Mend found={text} action={messages.makeExpression} onMend={() => write(writeLiteral(text))} />;
  }

  const snapshot = snapshotBefore(flow, run, node);
  const { names, scope } = vocabularyAt(flow, snapshot, node, slot);
  const valueIn = (state: Snapshot): Outcome<Value> =>
    attempt(() => toValue(evaluate(text, vocabularyAt(flow, state, node, slot).scope)));
  // A fixed value needs no preview beside its own form.
  const operand = readOperand(text, () => undefined);
  const sampled = text.trim() === '' || operand?.kind === 'literal' ? undefined : valueIn(snapshot);
  const explained = sampled?.fault && problems.some((problem) => problem.severity === 'error');
  const arrival = sampled?.fault && operand && !explained && !run && arrivalAt(flow, nameOf(node));
  const outcome = arrival ? valueIn(arrival) : sampled;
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
      {unwiredClasses(flow, node, slot).map((name) => (
        <Button
          key={name}
          size="small"
          icon={Cable}
          className="inspector-start"
          onClick={() => edit((now) => wireClass(now, node, slot, name))}
        >
          {t(messages.readClass(name))}
        </Button>
      ))}
      {outcome && !explained && <Preview outcome={outcome} caption={captionOf(inspected)} />}
    </>
  );
}
