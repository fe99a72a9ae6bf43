import { List } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, Field, TextField, useText } from '../ui/index.ts';
import { editOf } from './drafts.ts';
import type { FormProps } from './form.ts';
import { messages } from './messages.ts';
import { useRequest } from './request.ts';

/** The model's name, typed or picked from the server's list, which the typing narrows. */
export function ModelField({ draft, faults, onChange, check }: FormProps): ReactNode {
  const t = useText();
  const { baseUrl, keyVariable, model } = draft.profile;
  const list = useRequest<string[]>('/api/models/list', JSON.stringify([baseUrl, keyVariable, draft.key]));
  const names = list.result ?? [];
  const matches = names.filter((name) => name.toLowerCase().includes(model.trim().toLowerCase()));
  const shown = names.includes(model) || matches.length === 0 ? names : matches;
  const error = list.error ?? (list.result?.length === 0 ? messages.noModels : faults.model);

  return (
    <Field label={t(messages.model)} error={error && t(error)}>
      <div className="row">
        <TextField monospace value={model} onChange={(typed) => onChange({ model: typed })} />
        <Button
          icon={List}
          disabled={list.pending}
          onClick={() => check(['baseUrl', 'key', 'keyVariable']) && list.start(editOf(draft))}
        >
          {t(messages.listModels)}
        </Button>
      </div>
      {shown.length > 0 && (
        <div className="models-names" role="group" aria-label={t(messages.modelsFound)}>
          {shown.map((name) => (
            <Button
              key={name}
              size="small"
              aria-pressed={name === model}
              onClick={() => onChange({ model: name })}
            >
              {name}
            </Button>
          ))}
        </div>
      )}
    </Field>
  );
}
