import type { ReactNode } from 'react';
import { PRESETS } from '../../shared/models/presets.ts';
import { Field, TextField, useText } from '../ui/index.ts';
import { ConnectionTest } from './ConnectionTest.tsx';
import type { FormProps } from './form.ts';
import { KeyFields } from './KeyFields.tsx';
import { CostFields, RequestFields } from './LimitFields.tsx';
import { messages } from './messages.ts';
import { ModelField } from './ModelField.tsx';

export function ProfileForm(props: FormProps): ReactNode {
  const t = useText();
  const { draft, faults, onChange } = props;
  const { name, baseUrl, preset } = draft.profile;
  const { hint } = PRESETS[preset];
  return (
    <>
      <div className="section">
        <div className="stack">
          <div className="models-pair" data-lean>
            <Field label={t(messages.name)} error={faults.name && t(faults.name)}>
              <TextField value={name} maxLength={200} onChange={(typed) => onChange({ name: typed })} />
            </Field>
            <Field
              label={t(messages.baseUrl)}
              hint={hint && t(hint)}
              error={faults.baseUrl && t(faults.baseUrl)}
            >
              <TextField
                monospace
                inputMode="url"
                placeholder="https://…/v1"
                value={baseUrl}
                onChange={(typed) => onChange({ baseUrl: typed })}
              />
            </Field>
          </div>
          <KeyFields {...props} />
          <ModelField {...props} />
          <ConnectionTest {...props} />
        </div>
      </div>
      <CostFields {...props} />
      <RequestFields {...props} />
    </>
  );
}
