import type { ReactElement } from 'react';
import { bindingsOf } from '../../../shared/flow/code.ts';
import { setNodeMeta } from '../../../shared/flow/edit.ts';
import { outputIdOf, outputModeOf } from '../../../shared/flow/node.ts';
import { metaOf } from '../../../shared/flow/resolve.ts';
import type { Phrase } from '../../../shared/phrase.ts';
import { isDict } from '../../../shared/python/value.ts';
import { showScope } from '../../../shared/runtime/present.ts';
import { latestValue } from '../../../shared/wiring/preview.ts';
import { edit } from '../../app/draft.ts';
import { Checkbox, useText } from '../../ui/index.ts';
import { useNode } from '../context.ts';
import { Group } from '../parts/Group.tsx';
import { PresentationField } from '../parts/PresentationField.tsx';
import { namesInGame, nodeNames } from '../parts/vocabulary.ts';
import { messages } from './messages.ts';

function ShowField({ byDefault }: { readonly byDefault: Phrase | undefined }): ReactElement {
  const t = useText();
  const { flow, node, snapshot } = useNode();
  const writes = outputModeOf(node) !== 'nothing';
  const output = writes ? latestValue(flow, snapshot, { kind: 'output', id: outputIdOf(node) }) : true;
  const keys = isDict(output) ? [...output.keys()] : [];
  return (
    <PresentationField
      field="show"
      label={t(messages.show)}
      placeholder={byDefault && t(byDefault)}
      value={metaOf(flow, node).show ?? ''}
      write={(now, show) => setNodeMeta(now, node.key, { show: show || undefined })}
      offers={['output', ...bindingsOf(node).keys()]}
      vocabulary={{
        names: () => [...new Set([...keys, 'output', ...nodeNames(node), ...namesInGame(flow, snapshot)])],
        scope: showScope(flow, snapshot, node, output),
      }}
    />
  );
}

/** `byDefault` says what shows with no template, for a type that shows something. */
export function Show({ byDefault }: { readonly byDefault?: Phrase }): ReactElement {
  const t = useText();
  const { flow, node } = useNode();
  const { show } = metaOf(flow, node);
  const hidden = show === '' && byDefault !== undefined;
  return (
    <Group title={t(messages.playerSees)} fields={['show']} open={show !== undefined}>
      {!hidden && <ShowField byDefault={byDefault} />}
      {byDefault && (
        <Checkbox
          label={t(messages.hide)}
          checked={hidden}
          onChange={(hide) => edit((now) => setNodeMeta(now, node.key, { show: hide ? '' : undefined }))}
        />
      )}
    </Group>
  );
}
