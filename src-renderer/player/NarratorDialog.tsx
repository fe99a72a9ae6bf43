import { useId, useState, type FormEvent, type ReactNode } from 'react';
import { parseBaseUrl, parseKey } from '../../shared/models/address.ts';
import { PRESET_IDS, PRESETS, type PresetId } from '../../shared/models/presets.ts';
import { UserError, type Phrase } from '../../shared/phrase.ts';
import { Button, Dialog, Field, Notice, phraseOf, Select, TextField, useText } from '../ui/index.ts';
import { text } from './messages.ts';
import type { Narrator } from './narrator.ts';

interface Props {
  readonly current: Narrator | undefined;
  /** The model of the saved game that is being taken up. */
  readonly lastModel: string | undefined;
  /** Undefined chooses rehearsal. */
  readonly onChoose: (narrator: Narrator | undefined) => void;
  readonly onClose: () => void;
}

/** Throws a `UserError` for a field that can't be right. */
function tidied({ preset, baseUrl, model, key }: Narrator): Narrator {
  parseBaseUrl(baseUrl);
  if (model.trim() === '') throw new UserError(text.modelNeeded);
  return { preset, baseUrl: baseUrl.trim(), model: model.trim(), key: key.trim() && parseKey(key) };
}

export function NarratorDialog({ current, lastModel, onChoose, onClose }: Props): ReactNode {
  const t = useText();
  const formId = useId();
  const [form, setForm] = useState<Narrator>(
    current ?? { preset: 'custom', baseUrl: '', model: lastModel ?? '', key: '' },
  );
  const [error, setError] = useState<Phrase>();
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    try {
      onChoose(tidied(form));
    } catch (cause) {
      setError(phraseOf(cause));
    }
  };
  // A key never follows a change of service.
  const pickPreset = (preset: PresetId): void =>
    setForm({ ...form, preset, baseUrl: PRESETS[preset].baseUrl, key: '' });
  const footer = (
    <>
      <Button onClick={() => onChoose(undefined)}>{t(text.useRehearsal)}</Button>
      <Button variant="primary" type="submit" form={formId}>
        {t(text.useModel)}
      </Button>
    </>
  );
  return (
    <Dialog title={t(text.narrator)} size="small" className="player-dialog" footer={footer} onClose={onClose}>
      <form id={formId} className="stack" onSubmit={submit}>
        {lastModel !== undefined && <Notice tone="accent">{t(text.modelAgain)}</Notice>}
        <Field label={t(text.service)}>
          <Select
            value={form.preset}
            onChange={pickPreset}
            options={PRESET_IDS.map((value) => ({
              value,
              label: PRESETS[value].name ?? t(text.otherService),
            }))}
          />
        </Field>
        <Field label={t(text.baseUrl)} hint={t(text.baseUrlHint)}>
          <TextField
            value={form.baseUrl}
            inputMode="url"
            autoCapitalize="none"
            placeholder="https://…/v1"
            onChange={(baseUrl) => setForm({ ...form, baseUrl })}
          />
        </Field>
        <Field label={t(text.model)}>
          <TextField
            value={form.model}
            autoCapitalize="none"
            onChange={(model) => setForm({ ...form, model })}
          />
        </Field>
        <Field label={t(text.key)} hint={t(text.keyHint)}>
          <TextField type="password" value={form.key} onChange={(key) => setForm({ ...form, key })} />
        </Field>
        {error && <Notice tone="danger">{t(error)}</Notice>}
      </form>
    </Dialog>
  );
}
