import { useId, useState, type FormEvent, type ReactNode } from 'react';
import type { Phrase } from '../../shared/phrase.ts';
import { api } from '../app/api.ts';
import { openGame } from '../app/files/open.ts';
import { pickFolder } from '../app/FolderPicker.tsx';
import { useSession } from '../app/session.ts';
import { Button, common, Dialog, Field, Notice, phraseOf, Select, TextField, useText } from '../ui/index.ts';
import { TEMPLATES, templateText, text, type Template } from './messages.ts';

interface Props {
  readonly initial?: Template;
  readonly onClose: () => void;
}

export function NewGameDialog({ initial = 'blank', onClose }: Props): ReactNode {
  const t = useText();
  const formId = useId();
  const [template, setTemplate] = useState(initial);
  const [name, setName] = useState(t(text.defaultName));
  const [parent, setParent] = useState(useSession((session) => session.gamesDir));
  const [error, setError] = useState<Phrase>();

  const create = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    // The suggested name may be taken, through no fault of the user's.
    const anyNumber = name === t(text.defaultName);
    try {
      const { dir } = await api.post<{ dir: string }>('/api/games/new', {
        template,
        parent,
        name,
        anyNumber,
      });
      onClose();
      await openGame(dir);
    } catch (cause) {
      setError(phraseOf(cause));
    }
  };
  const browse = async (): Promise<void> =>
    setParent((await pickFolder({ title: text.location, start: parent })) ?? parent);
  const footer = (
    <>
      <Button onClick={onClose}>{t(common.cancel)}</Button>
      <Button variant="primary" type="submit" form={formId}>
        {t(text.create)}
      </Button>
    </>
  );
  return (
    <Dialog title={t(text.newGame)} size="small" footer={footer} onClose={onClose}>
      <form id={formId} className="stack" onSubmit={create}>
        <Field label={t(text.name)}>
          <TextField value={name} onChange={setName} onFocus={({ target }) => target.select()} />
        </Field>
        <Field label={t(text.template)} hint={t(templateText[template].about)}>
          <Select
            value={template}
            onChange={setTemplate}
            options={TEMPLATES.map((value) => ({ value, label: t(templateText[value].title) }))}
          />
        </Field>
        <Field label={t(text.location)} hint={t(text.locationHint)}>
          <div className="row">
            <TextField value={parent} onChange={setParent} />
            <Button onClick={browse}>{t(text.browse)}</Button>
          </div>
        </Field>
        {error && <Notice tone="danger">{t(error)}</Notice>}
      </form>
    </Dialog>
  );
}
