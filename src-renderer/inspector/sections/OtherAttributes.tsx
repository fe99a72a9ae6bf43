import type { ReactNode } from 'react';
import { setAttribute } from '../../../shared/flow/edit.ts';
import type { FlowNode } from '../../../shared/flow/types.ts';
import { NODE_KINDS } from '../../../shared/nodes/index.ts';
import { edit } from '../../app/draft.ts';
import { useText } from '../../ui/index.ts';
import { useNode } from '../context.ts';
import { Group } from '../parts/Group.tsx';
import { Spot } from '../parts/Spot.tsx';
import { ValueField } from '../parts/ValueField.tsx';
import { messages } from './messages.ts';

export function knownAttributes(node: FlowNode): string[] {
  return ['class', 'id', ...NODE_KINDS[node.type].fields.map((field) => field.name)];
}

export function otherAttributes(node: FlowNode): string[] {
  const known = ['type', ...knownAttributes(node)];
  return [...node.attributes.keys()].filter((name) => !known.includes(name));
}

export function OtherAttributes(): ReactNode {
  const t = useText();
  const { node } = useNode();
  const names = otherAttributes(node);
  if (names.length === 0) return null;
  return (
    <Group title={t(messages.others)} fields={names} count={names.length} open>
      <p className="field-hint">{t(messages.othersHint)}</p>
      {names.map((name) => (
        <Spot key={name} field={name} label={name}>
          <ValueField
            label={name}
            value={node.attributes.get(name) ?? null}
            onChange={(value, typedIn) => edit((flow) => setAttribute(flow, node.key, name, value), typedIn)}
            onRemove={() => edit((flow) => setAttribute(flow, node.key, name, undefined))}
          />
        </Spot>
      ))}
    </Group>
  );
}
