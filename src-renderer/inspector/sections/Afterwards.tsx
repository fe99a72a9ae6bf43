import type { ReactElement } from 'react';
import { connect, setAttribute } from '../../../shared/flow/edit.ts';
import { exitsOf, fieldsOf, outputModeOf } from '../../../shared/flow/node.ts';
import { APPEND, OVERWRITE } from '../../../shared/nodes/kind.ts';
import { verbatim } from '../../../shared/phrase.ts';
import { edit } from '../../app/draft.ts';
import { summaryOf } from '../../code/summary.ts';
import { Section, Select, useText } from '../../ui/index.ts';
import { messages as builderMessages } from '../builders/messages.ts';
import { useNode } from '../context.ts';
import { NodeSelect } from '../parts/NodeSelect.tsx';
import { Spot } from '../parts/Spot.tsx';
import { exitNames, messages } from './messages.ts';

/** How the node's output is kept, and where the game goes next. */
export function Afterwards(): ReactElement {
  const t = useText();
  const { node } = useNode();
  // A value that is wrong or absent matches no option, so that choosing any option mends it.
  const asWritten = (field: string): string =>
    node.attributes.has(field) ? summaryOf(node.attributes.get(field) ?? null) : t(builderMessages.none);
  const mode = outputModeOf(node);
  return (
    <Section title={t(messages.afterwards)}>
      {fieldsOf(node, 'outputMode').map(({ name }) => (
        <Spot key={name} field={name} label={t(messages.keeps)}>
          <Select
            value={mode === 'unknown' ? asWritten(name) : mode === 'append' ? APPEND : OVERWRITE}
            options={[
              { value: OVERWRITE, label: t(messages.overwrite) },
              { value: APPEND, label: t(messages.append) },
            ]}
            onChange={(value) => edit((flow) => setAttribute(flow, node.key, name, value))}
          />
        </Spot>
      ))}
      {exitsOf(node).map(({ field, target }) => (
        <Spot key={field} field={field} label={t(exitNames[field] ?? verbatim(field))}>
          <NodeSelect
            value={target === undefined || !node.attributes.has(field) ? asWritten(field) : (target ?? '')}
            noneLabel={t(messages.end)}
            onChange={(next) => edit((flow) => connect(flow, node.key, field, next?.key ?? null))}
          />
        </Spot>
      ))}
    </Section>
  );
}
