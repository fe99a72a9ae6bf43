import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { PRESETS } from '../../shared/models/presets.ts';
import { Field, IconButton, Select, TextField, useText } from '../ui/index.ts';
import { addressChanged } from './drafts.ts';
import type { FormProps } from './form.ts';
import { messages } from './messages.ts';
import { useModels } from './store.ts';

export function KeyFields({ draft, faults, onChange }: FormProps): ReactNode {
  const t = useText();
  const keyStore = useModels((models) => models.keyStore);
  const { profile, key, saved } = draft;
  const usualVariable = PRESETS[profile.preset].keyVariable;
  const wasStored = saved?.hasStoredKey && key !== null;
  const kept = wasStored && !addressChanged(draft);
  const placeholder = kept ? messages.keyKept : usualVariable ? undefined : messages.keyOptional;

  return (
    <div className="models-pair" data-lean>
      <Field label={t(messages.keySource)}>
        <Select
          value={profile.keyVariable === undefined ? 'stored' : 'variable'}
          options={[
            { value: 'stored', label: t(messages.keyStored) },
            { value: 'variable', label: t(messages.keyVariable) },
          ]}
          onChange={(source) =>
            onChange({ keyVariable: source === 'stored' ? undefined : (usualVariable ?? '') })
          }
        />
      </Field>
      {profile.keyVariable === undefined ? (
        <Field
          label={t(messages.key)}
          hint={t(wasStored && !kept && !key ? messages.keyDropped : messages[keyStore])}
          error={faults.key && t(faults.key)}
        >
          <div className="row">
            <TextField
              type="password"
              value={key ?? ''}
              placeholder={placeholder && t(placeholder)}
              onChange={(typed) => onChange({}, typed)}
            />
            {kept && (
              <IconButton icon={Trash2} label={t(messages.forgetKey)} onClick={() => onChange({}, null)} />
            )}
          </div>
        </Field>
      ) : (
        <Field
          label={t(messages.variableName)}
          hint={t(messages.variableMeans)}
          error={faults.keyVariable && t(faults.keyVariable)}
        >
          <TextField
            monospace
            value={profile.keyVariable}
            onChange={(keyVariable) => onChange({ keyVariable })}
          />
        </Field>
      )}
    </div>
  );
}
