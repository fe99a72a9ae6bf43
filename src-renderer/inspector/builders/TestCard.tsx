import { X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Value } from '../../../shared/python/value.ts';
import { COMPARISONS, type Comparison, type Test } from '../../../shared/wiring/model.ts';
import { withComparison } from '../../../shared/wiring/suggest.ts';
import { IconButton, Select, useText } from '../../ui/index.ts';
import { comparisonNames, messages } from './messages.ts';
import { OperandField } from './OperandField.tsx';

interface TestCardProps {
  readonly label: string;
  readonly test: Test;
  /** What is tested, as a sample and as its control. */
  readonly sample: Value | undefined;
  readonly children: ReactNode;
  readonly suggestions: readonly string[];
  onChange(test: Test, typedIn?: string): void;
  onRemove(): void;
}

/** Field, comparison, value. */
export function TestCard(props: TestCardProps): ReactElement {
  const { label, test, sample, children, suggestions, onChange, onRemove } = props;
  const t = useText();
  const { comparison, other } = test;
  return (
    <div className="inspector-card" role="group" aria-label={label}>
      <div className="inspector-line">
        {children}
        <IconButton icon={X} label={t(messages.removeNamed(label))} onClick={onRemove} />
      </div>
      <Select
        aria-label={t(messages.comparison)}
        value={comparison}
        options={(Object.keys(COMPARISONS) as Comparison[]).map((value) => ({
          value,
          label: t(comparisonNames[value]),
        }))}
        onChange={(next) => onChange(withComparison(test, next, sample))}
      />
      {other && (
        <OperandField
          label={t(messages.value)}
          operand={other}
          suggestions={suggestions}
          wantsText={typeof sample === 'string'}
          onChange={(next, typedIn) => onChange({ comparison, other: next }, typedIn)}
        />
      )}
    </div>
  );
}
