import type { ReactElement } from 'react';
import { setAttribute } from '../../../shared/flow/edit.ts';
import { fieldsOf } from '../../../shared/flow/node.ts';
import { verbatim } from '../../../shared/phrase.ts';
import { str } from '../../../shared/python/index.ts';
import { edit } from '../../app/draft.ts';
import { Section, Select, useText } from '../../ui/index.ts';
import { OperandBuilder } from '../builders/OperandBuilder.tsx';
import { useNode } from '../context.ts';
import { ACTION_INPUT, NodeSetupButton } from '../game/SetupButton.tsx';
import { Spot } from '../parts/Spot.tsx';
import { Afterwards } from '../sections/Afterwards.tsx';
import { Show } from '../sections/Show.tsx';
import { messages, optionNames } from './messages.ts';

export function GameForm(): ReactElement {
  const t = useText();
  const { node } = useNode();
  const action = node.attributes.get('action');
  const takesInput = action === 'start' || action === 'move' || node.attributes.has(ACTION_INPUT.name);
  return (
    <>
      <Section title={t(messages.rules)}>
        {fieldsOf(node, 'option').map(({ name, options = [] }) => (
          <Spot key={name} field={name} label={t(name === 'game' ? messages.game : messages.action)}>
            <Select
              value={str(node.attributes.get(name) ?? '')}
              options={options.map((value) => ({ value, label: t(optionNames[value] ?? verbatim(value)) }))}
              onChange={(value) => edit((now) => setAttribute(now, node.key, name, value))}
            />
          </Spot>
        ))}
        {takesInput && (
          <OperandBuilder
            slot={ACTION_INPUT}
            label={t(action === 'start' ? messages.setup : messages.move)}
            blank=""
          />
        )}
        <NodeSetupButton />
      </Section>
      <Afterwards />
      <Show byDefault={messages.showsEvents} />
    </>
  );
}
