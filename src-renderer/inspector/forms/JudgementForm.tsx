import type { ReactElement } from 'react';
import { Section, useText } from '../../ui/index.ts';
import { ConditionBuilder } from '../builders/ConditionBuilder.tsx';
import { ExpressionField } from '../parts/ExpressionField.tsx';
import { Spot } from '../parts/Spot.tsx';
import { Afterwards } from '../sections/Afterwards.tsx';
import { Bindings } from '../sections/Bindings.tsx';
import { Show } from '../sections/Show.tsx';
import { messages } from './messages.ts';

const VALUE = { in: 'attributes', name: 'value' } as const;

export function JudgementForm(): ReactElement {
  const t = useText();
  return (
    <>
      <Section title={t(messages.condition)}>
        <Spot field={VALUE.name}>
          <ConditionBuilder slot={VALUE} />
          <ExpressionField slot={VALUE} label={t(messages.condition)} />
        </Spot>
      </Section>
      <Afterwards />
      <Show />
      <Bindings />
    </>
  );
}
