import { useId, useMemo, useState, type FormEvent, type ReactNode } from 'react';
import { additionsOf, checkFlow } from '../../shared/flow/check/index.ts';
import { refuseUnexportable, type Layout } from '../../shared/flow/export/index.ts';
import type { Flow } from '../../shared/flow/types.ts';
import { writeFlow } from '../../shared/flow/write.ts';
import type { Phrase } from '../../shared/phrase.ts';
import { api } from '../app/api.ts';
import { useDraft } from '../app/draft.ts';
import { pickFolder } from '../app/FolderPicker.tsx';
import { download } from '../ui/download.ts';
import { Button, common, Dialog, Field, Notice, phraseOf, TextField, useText } from '../ui/index.ts';
import { FormatPicker, FORMAT_DETAILS, type Choice } from './FormatPicker.tsx';
import { ImagetchaOptions } from './ImagetchaOptions.tsx';
import { text } from './messages.ts';
import { MermaidPreview, PicturePreview, usePicture } from './previews.tsx';
import './export.css';

function refusalOf(flow: Flow, choice: Choice): Phrase | undefined {
  try {
    refuseUnexportable(flow, choice === 'picture' ? 'mermaid' : choice);
    return undefined;
  } catch (error) {
    return phraseOf(error);
  }
}

/** A path's folder with its last separator, and its name. */
function splitPath(path: string): [folder: string, name: string] {
  const cut = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1;
  return [path.slice(0, cut), path.slice(cut)];
}

export function ExportDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const t = useText();
  const formId = useId();
  const { game, flow } = useDraft();
  const hasAdditions = additionsOf(flow).length > 0;
  const [choice, setChoice] = useState<Choice>(hasAdditions ? 'html' : 'imagetcha');
  const [layout, setLayout] = useState<Layout>('by-type');
  const [keepAdditions, setKeepAdditions] = useState(false);
  const [paths, setPaths] = useState<Partial<Record<Choice, string>>>({});
  const [result, setResult] = useState<{ tone: 'success' | 'danger'; message: Phrase } | 'working'>();
  const picture = usePicture(flow, choice === 'picture');
  const errors = useMemo(() => checkFlow(flow).filter(({ severity }) => severity === 'error').length, [flow]);

  const out = paths[choice] ?? game.dir + FORMAT_DETAILS[choice].suffix;
  const setOut = (path: string): void => setPaths({ ...paths, [choice]: path });
  const refusal = refusalOf(flow, choice);
  const heldBack = choice === 'imagetcha' && hasAdditions && !keepAdditions;
  const ready = choice === 'picture' ? picture instanceof Blob : out.trim() !== '' && !heldBack;

  const browse = async (): Promise<void> => {
    const [start, name] = splitPath(out);
    const folder = await pickFolder({ title: text.saveTo, start });
    const separator = game.dir.startsWith('/') ? '/' : '\\';
    if (folder !== undefined) setOut(folder.replace(/[/\\]$/, '') + separator + name);
  };
  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    if (choice === 'picture') return download(picture as Blob, splitPath(out)[1]);
    if (result === 'working') return;
    setResult('working');
    try {
      const request = {
        gameId: game.id,
        texts: [...writeFlow(flow)],
        format: choice,
        layout,
        keepAdditions,
        out,
      };
      const { path } = await api.post<{ path: string }>('/api/export', request);
      setResult({ tone: 'success', message: text.exported(path) });
    } catch (error) {
      setResult({ tone: 'danger', message: phraseOf(error) });
    }
  };
  const pick = (next: Choice): void => {
    setChoice(next);
    setResult(undefined);
  };

  const footer = (
    <>
      <Button onClick={onClose}>{t(common.close)}</Button>
      <Button variant="primary" type="submit" form={formId} disabled={refusal !== undefined || !ready}>
        {t(choice === 'picture' ? text.savePicture : text.export)}
      </Button>
    </>
  );
  return (
    <Dialog title={t(text.title)} size="wide" className="export-dialog" footer={footer} onClose={onClose}>
      <form id={formId} className="export" onSubmit={submit}>
        <FormatPicker value={choice} onChange={pick} />
        <div className="export-main stack">
          <p>{t(text[choice].about)}</p>
          <div className="export-details stack">
            {refusal && <Notice tone="danger">{t(refusal)}</Notice>}
            {!refusal && errors > 0 && (choice === 'imagetcha' || choice === 'html') && (
              <Notice tone="warning">{t(text.hasErrors(errors))}</Notice>
            )}
            {choice === 'imagetcha' && (
              <ImagetchaOptions
                flow={flow}
                options={{ layout, keepAdditions }}
                onLayout={setLayout}
                onKeepAdditions={setKeepAdditions}
              />
            )}
            {choice === 'html' && (
              <ul className="export-list">
                {text.htmlFacts.map((fact) => (
                  <li key={fact.en}>{t(fact)}</li>
                ))}
              </ul>
            )}
            {choice === 'mermaid' && <MermaidPreview flow={flow} />}
            {choice === 'picture' && <PicturePreview picture={picture} />}
          </div>
          {choice !== 'picture' && (
            <Field label={t(text.saveTo)}>
              <div className="row">
                <TextField value={out} onChange={setOut} />
                <Button onClick={browse}>{t(text.browse)}</Button>
              </div>
            </Field>
          )}
          <div role="status" className="export-result">
            {typeof result === 'object' && <Notice tone={result.tone}>{t(result.message)}</Notice>}
          </div>
        </div>
      </form>
    </Dialog>
  );
}
