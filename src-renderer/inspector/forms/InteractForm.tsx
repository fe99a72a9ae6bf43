import type { ReactElement } from 'react';
import { setAttribute, setNodeMeta } from '../../../shared/flow/edit.ts';
import { metaOf } from '../../../shared/flow/resolve.ts';
import { isDict, List } from '../../../shared/python/value.ts';
import { labelScope } from '../../../shared/runtime/present.ts';
import { wideScope } from '../../../shared/runtime/scope.ts';
import { valueAt } from '../../../shared/wiring/path.ts';
import { edit } from '../../app/draft.ts';
import { Section, Switch, useText } from '../../ui/index.ts';
import { OperandBuilder } from '../builders/OperandBuilder.tsx';
import { choicesOf } from '../builders/samples.ts';
import { useNode } from '../context.ts';
import { Group } from '../parts/Group.tsx';
import { PresentationField } from '../parts/PresentationField.tsx';
import { Spot } from '../parts/Spot.tsx';
import { namesInGame, nodeNames } from '../parts/vocabulary.ts';
import { Afterwards } from '../sections/Afterwards.tsx';
import { Samples } from '../sections/Samples.tsx';
import { Show } from '../sections/Show.tsx';
import { messages } from './messages.ts';

const CHOICES = { in: 'attributes', name: 'choices' } as const;

function ButtonWords(): ReactElement {
  const t = useText();
  const inspected = useNode();
  const { flow, node } = inspected;
  const choice = valueAt(choicesOf(inspected, node), [0]) ?? '';
  return (
    <PresentationField
      field="label"
      label={t(messages.label)}
      placeholder={t(messages.labelDefault)}
      value={metaOf(flow, node).label ?? ''}
      write={(now, label) => setNodeMeta(now, node.key, { label: label || undefined })}
      offers={['choice']}
      offersOnly
      vocabulary={{
        names: () => [...(isDict(choice) ? choice.keys() : []), 'choice'],
        scope: labelScope(choice),
      }}
    />
  );
}

export function InteractForm(): ReactElement {
  const t = useText();
  const { flow, node, snapshot } = useNode();
  const { question = '', label, samples } = metaOf(flow, node);
  const freeText = node.attributes.get('free_text') === true;
  return (
    <>
      <Section title={t(messages.ask)}>
        <PresentationField
          field="question"
          label={t(messages.question)}
          value={question}
          write={(now, text) => setNodeMeta(now, node.key, { question: text || undefined })}
          vocabulary={{
            names: () => [...new Set([...nodeNames(node), ...namesInGame(flow, snapshot)])],
            scope: wideScope(flow, snapshot, node),
          }}
        />
        <OperandBuilder
          slot={CHOICES}
          label={t(messages.choices)}
          addLabel={t(messages.addChoice)}
          blank={List.adopt([])}
        />
        <Spot field="free_text">
          <Switch
            label={t(messages.freeText)}
            checked={freeText}
            onChange={(on) => edit((now) => setAttribute(now, node.key, 'free_text', on || undefined))}
          />
        </Spot>
        {(freeText || samples) && (
          <Samples
            label={t(messages.answers)}
            hint={t(messages.answersHint)}
            addLabel={t(messages.addAnswer)}
          />
        )}
      </Section>
      <Afterwards />
      <Group title={t(messages.buttons)} fields={['label']} open={label !== undefined}>
        <ButtonWords />
      </Group>
      <Show byDefault={messages.showsAnswer} />
    </>
  );
}
