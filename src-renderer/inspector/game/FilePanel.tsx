import { ArrowLeft, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { removeFile, setFile } from '../../../shared/flow/edit.ts';
import { nameOf } from '../../../shared/flow/node.ts';
import { baseName, fold, folderOf } from '../../../shared/flow/paths.ts';
import { moveFile } from '../../../shared/flow/rename.ts';
import { filesReadBy } from '../../../shared/flow/resolve.ts';
import type { Flow, FlowNode, NodeKey } from '../../../shared/flow/types.ts';
import { UserError } from '../../../shared/phrase.ts';
import type { Value } from '../../../shared/python/value.ts';
import { edit } from '../../app/draft.ts';
import { reveal } from '../../app/selection.ts';
import { ValueEditor } from '../../code/ValueEditor.tsx';
import { ask, Field, IconButton, Notice, Section, Tabs, TextField, useText } from '../../ui/index.ts';
import { tryEdit, useInspected } from '../context.ts';
import { NodeLinks } from '../parts/NodeLinks.tsx';
import { JsonView } from './JsonView.tsx';
import { messages } from './messages.ts';
import { SetupButton, setupsOf } from './SetupButton.tsx';

const MOST_READERS = 8;

function renameFile(flow: Flow, from: string, to: string): Flow {
  const inUse = [...flow.files.keys(), ...flow.unreadable.keys()].some((path) => fold(path) === fold(to));
  if (inUse) throw new UserError(messages.nameTaken(to));
  // This throws for a name that no file may have.
  setFile(flow, to, null);
  return moveFile(flow, from, to);
}

async function deleteFile(path: string, readers: readonly FlowNode[]): Promise<void> {
  const confirmed =
    readers.length === 0 ||
    (await ask({
      title: messages.delete,
      message: messages.deleteQuestion(path, readers.slice(0, MOST_READERS).map(nameOf).join(', ')),
      choices: [{ id: 'delete', label: messages.delete, variant: 'danger' }],
    }));
  if (confirmed) edit((flow) => removeFile(flow, path));
}

function Contents({ path, value }: { readonly path: string; readonly value: Value }): ReactElement {
  const t = useText();
  const [view, setView] = useState<'form' | 'json'>('form');
  const Editor = view === 'form' ? ValueEditor : JsonView;
  const tabs = [
    { id: 'form', label: t(messages.form) },
    { id: 'json', label: 'JSON' },
  ] as const;
  return (
    <Section
      title={t(messages.contents)}
      actions={
        <Tabs variant="segmented" label={t(messages.view)} tabs={tabs} value={view} onChange={setView} />
      }
    >
      <Editor
        label={t(messages.contents)}
        value={value}
        onChange={(next, typedIn) => edit((flow) => setFile(flow, path, next), typedIn)}
      />
    </Section>
  );
}

/** One prompt or input file. `from` is the node to go back to. */
export function FilePanel({ path, from }: { readonly path: string; readonly from?: NodeKey }): ReactElement {
  const t = useText();
  const { flow } = useInspected();
  const value = flow.files.get(path);
  const unreadable = flow.unreadable.get(path);
  const readers = flow.nodes.filter((node) => filesReadBy(flow, [node]).has(path));

  function rename(typed: string): void {
    const name = typed
      .trim()
      .replace(/\.json$/i, '')
      .replace(/[/\\]/g, '_');
    const file = `${folderOf(path)}${name}.json`;
    if (file !== path && tryEdit((now) => renameFile(now, path, file))) reveal({ nodeKey: from, file });
  }

  return (
    <>
      <div className="inspector-head" data-file>
        <div className="row">
          <IconButton icon={ArrowLeft} label={t(messages.back)} onClick={() => reveal({ nodeKey: from })} />
          <h2 className="grow truncate">{path}</h2>
          {!unreadable && (
            <IconButton
              icon={Trash2}
              label={t(messages.delete)}
              onClick={() => void deleteFile(path, readers)}
            />
          )}
        </div>
        {unreadable ? (
          <>
            <Notice tone="danger">{t(unreadable.message)}</Notice>
            <p className="field-hint">{t(messages.unreadableHint)}</p>
          </>
        ) : (
          <Field label={t(messages.name)}>
            <TextField value={baseName(path).replace(/\.json$/i, '')} onCommit={rename} />
          </Field>
        )}
        <SetupButton setup={setupsOf(flow.nodes).find((setup) => setup.path === path)} />
      </div>
      {value !== undefined && !unreadable && <Contents key={path} path={path} value={value} />}
      {readers.length > 0 && (
        <Section title={t(messages.readBy)}>
          <NodeLinks nodes={readers} />
        </Section>
      )}
    </>
  );
}
