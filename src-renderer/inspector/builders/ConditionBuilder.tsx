import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Clause, Condition, Pick } from '../../../shared/wiring/model.ts';
import { readCondition } from '../../../shared/wiring/read.ts';
import { testFor } from '../../../shared/wiring/suggest.ts';
import { kindOf } from '../../../shared/wiring/value-kinds.ts';
import type { Slot } from '../../../shared/wiring/wire.ts';
import { writeCondition } from '../../../shared/wiring/write.ts';
import { Select, useText } from '../../ui/index.ts';
import { useNode } from '../context.ts';
import { messages } from './messages.ts';
import { OperandChip, PickButton } from './OperandField.tsx';
import { likelyTexts, sampleOf } from './samples.ts';
import { TestCard } from './TestCard.tsx';
import { useBuilder } from './useBuilder.ts';

const ALWAYS: Condition = { join: 'and', clauses: [] };

export function ConditionBuilder({ slot }: { readonly slot: Slot }): ReactElement {
  const t = useText();
  const inspected = useNode();
  const { model, change } = useBuilder(slot, readCondition, writeCondition);
  const { join, clauses } = model ?? ALWAYS;
  const setClauses = (next: readonly Clause[], typedIn?: string): void =>
    change({ join, clauses: next }, typedIn);

  /** A test stays when its subject is replaced by one of the same kind. */
  function clauseOn(subject: Pick, before?: Clause): Clause {
    const sample = sampleOf(inspected, subject);
    const alike = before && kindOf(sampleOf(inspected, before.subject) ?? null) === kindOf(sample ?? null);
    return { ...(alike ? before : testFor(sample)), subject };
  }

  return (
    <>
      {model?.clauses.length === 0 && <p className="field-hint">{t(messages.always)}</p>}
      {clauses.length > 1 && (
        <Select
          aria-label={t(messages.join)}
          value={join}
          options={[
            { value: 'and', label: t(messages.all) },
            { value: 'or', label: t(messages.any) },
          ]}
          onChange={(next) => change({ join: next, clauses })}
        />
      )}
      {clauses.map((clause, index) => (
        <TestCard
          key={index}
          label={t(messages.condition(index + 1))}
          test={clause}
          sample={sampleOf(inspected, clause.subject)}
          suggestions={likelyTexts(inspected, clause.subject)}
          onChange={(test, typedIn) =>
            setClauses(clauses.with(index, { subject: clause.subject, ...test }), typedIn)
          }
          onRemove={() => setClauses(clauses.toSpliced(index, 1))}
        >
          <OperandChip
            label={t(messages.part)}
            operand={clause.subject}
            onPick={(pick) => setClauses(clauses.with(index, clauseOn(pick, clause)))}
          />
        </TestCard>
      ))}
      <PickButton
        size="small"
        variant="ghost"
        className="value-add"
        icon={Plus}
        onPick={(pick) => setClauses([...clauses, clauseOn(pick)])}
      >
        {t(messages.addCondition)}
      </PickButton>
    </>
  );
}
