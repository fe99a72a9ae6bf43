import type { ReactElement } from 'react';
import { setNodeMeta } from '../../../shared/flow/edit.ts';
import { metaOf } from '../../../shared/flow/resolve.ts';
import type { NodeMeta } from '../../../shared/flow/types.ts';
import { replyHolder } from '../../../shared/wiring/prompt.ts';
import { edit } from '../../app/draft.ts';
import { NumberField, TextField, useText } from '../../ui/index.ts';
import { RecipeBuilder } from '../builders/RecipeBuilder.tsx';
import { useNode } from '../context.ts';
import { ExpressionField } from '../parts/ExpressionField.tsx';
import { Group } from '../parts/Group.tsx';
import { Spot } from '../parts/Spot.tsx';
import { Afterwards } from '../sections/Afterwards.tsx';
import { Bindings } from '../sections/Bindings.tsx';
import { Prompt, ReplyFields } from '../sections/Prompt.tsx';
import { Samples } from '../sections/Samples.tsx';
import { Show } from '../sections/Show.tsx';
import { messages } from './messages.ts';

interface StandInProps {
  readonly name: 'rehearsal' | 'fallback';
  readonly label: string;
  readonly hint?: string;
}

function StandIn({ name, label, hint }: StandInProps): ReactElement {
  const slot = { in: 'meta', name } as const;
  return (
    <Spot field={name} label={label} hint={hint}>
      <RecipeBuilder slot={slot} label={label} />
      <ExpressionField slot={slot} label={label} />
    </Spot>
  );
}

export function ChatForm(): ReactElement {
  const t = useText();
  const { flow, node } = useNode();
  const { samples, model, temperature } = metaOf(flow, node);
  const type = (change: Partial<NodeMeta>): void =>
    edit((now) => setNodeMeta(now, node.key, change), `${node.key}:${Object.keys(change).join()}`);
  return (
    <>
      <Prompt />
      <Bindings />
      <ReplyFields />
      <Show byDefault={messages.showsReply} />
      <Afterwards />
      <Group title={t(messages.rehearsal)} fields={['samples', 'rehearsal']} count={samples?.length}>
        <Samples
          label={t(messages.replies)}
          hint={t(messages.repliesHint)}
          addLabel={t(messages.addReply)}
          like={replyHolder(flow, node)?.fields ?? new Map([['text', '']])}
        />
        <StandIn name="rehearsal" label={t(messages.computed)} />
      </Group>
      <Group
        title={t(messages.model)}
        fields={['model', 'temperature', 'fallback']}
        open={(model ?? temperature) !== undefined}
      >
        <div className="inspector-pair">
          <Spot field="model" label={t(messages.modelName)}>
            <TextField
              placeholder={t(messages.asSettings)}
              value={model ?? ''}
              onChange={(name) => type({ model: name || undefined })}
            />
          </Spot>
          <Spot field="temperature" label={t(messages.temperature)}>
            <NumberField
              placeholder={t(messages.asSettings)}
              min={0}
              max={2}
              step="any"
              value={temperature}
              onChange={(next) => type({ temperature: next })}
              onClear={() => type({ temperature: undefined })}
            />
          </Spot>
        </div>
        <StandIn name="fallback" label={t(messages.fallback)} hint={t(messages.fallbackHint)} />
      </Group>
    </>
  );
}
