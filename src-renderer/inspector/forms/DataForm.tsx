import type { ReactElement } from 'react';
import { setAttribute } from '../../../shared/flow/edit.ts';
import { nameOf, outputIdOf } from '../../../shared/flow/node.ts';
import { writersOf } from '../../../shared/flow/resolve.ts';
import type { Value } from '../../../shared/python/value.ts';
import { blankLike } from '../../../shared/wiring/value-kinds.ts';
import { edit } from '../../app/draft.ts';
import { Checkbox, Section, useText } from '../../ui/index.ts';
import { RecipeBuilder } from '../builders/RecipeBuilder.tsx';
import { useNode } from '../context.ts';
import { ExpressionField } from '../parts/ExpressionField.tsx';
import { Spot } from '../parts/Spot.tsx';
import { ValueField } from '../parts/ValueField.tsx';
import { Afterwards } from '../sections/Afterwards.tsx';
import { Bindings } from '../sections/Bindings.tsx';
import { Show } from '../sections/Show.tsx';
import { messages } from './messages.ts';

const VALUE = { in: 'attributes', name: 'value' } as const;

function StartingValue(): ReactElement {
  const t = useText();
  const { flow, node, snapshot } = useNode();
  const initial = node.attributes.get('initial');
  const giver = writersOf(flow, outputIdOf(node)).find((writer) => writer.attributes.has('initial'));
  const setInitial = (value: Value | undefined, typedIn?: string): void =>
    edit((now) => setAttribute(now, node.key, 'initial', value), typedIn);
  return (
    <Spot field="initial">
      {giver && giver !== node && <p className="field-hint">{t(messages.initialElsewhere(nameOf(giver)))}</p>}
      {(!giver || initial !== undefined) && (
        <Checkbox
          label={t(messages.hasInitial)}
          checked={initial !== undefined}
          onChange={(on) =>
            setInitial(on ? blankLike(snapshot.outputs.get(outputIdOf(node)) ?? 0) : undefined)
          }
        />
      )}
      {initial !== undefined && (
        <ValueField label={t(messages.initial)} value={initial} onChange={setInitial} />
      )}
    </Spot>
  );
}

export function DataForm(): ReactElement {
  const t = useText();
  return (
    <>
      <Section title={t(messages.value)}>
        <Spot field={VALUE.name}>
          <RecipeBuilder slot={VALUE} label={t(messages.value)} />
          <ExpressionField slot={VALUE} label={t(messages.value)} />
        </Spot>
        <StartingValue />
      </Section>
      <Afterwards />
      <Show />
      <Bindings />
    </>
  );
}
