import { FilePen, FilePlus, Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { setFile } from '../../../shared/flow/edit.ts';
import { renameInput } from '../../../shared/flow/rename.ts';
import { outputIdsOf, resolveInput } from '../../../shared/flow/resolve.ts';
import type { Flow } from '../../../shared/flow/types.ts';
import type { Value } from '../../../shared/python/value.ts';
import { sourceLabel, type Source } from '../../../shared/wiring/model.ts';
import { addInput, dictAttribute, pathOf, setEntry, sourceAt } from '../../../shared/wiring/wire.ts';
import { edit } from '../../app/draft.ts';
import { reveal } from '../../app/selection.ts';
import { messages as codeMessages } from '../../code/messages.ts';
import { summaryOf } from '../../code/summary.ts';
import { Button, IconButton, TextField, useText } from '../../ui/index.ts';
import { messages as builderMessages } from '../builders/messages.ts';
import { PickButton } from '../builders/OperandField.tsx';
import { tryEdit, useNode } from '../context.ts';
import { Group } from '../parts/Group.tsx';
import { LongSelect, optionsOf } from '../parts/NodeSelect.tsx';
import { Entries } from './Entries.tsx';
import { messages } from './messages.ts';

function sourceLabelled(flow: Flow, label: string): Source {
  return flow.files.has(label) ? { kind: 'file', path: label } : { kind: 'output', id: label };
}

function Input({ name, path }: { readonly name: string; readonly path: Value }): ReactElement {
  const t = useText();
  const { flow, node } = useNode();
  const written = typeof path === 'string' ? path : summaryOf(path);
  const source = sourceAt(flow, written);
  const missing =
    typeof path === 'string' && /\.json$/i.test(path) && resolveInput(flow, path).kind === 'missing';
  const setPath = (next?: string): void => edit((now) => setEntry(now, node.key, 'input', name, next));
  return (
    <>
      <div className="inspector-line">
        <TextField
          monospace
          className="inspector-name"
          aria-label={t(codeMessages.fieldName(name))}
          value={name}
          onCommit={(next) => tryEdit((now) => renameInput(now, node.key, name, next.trim()))}
        />
        <LongSelect
          aria-label={t(messages.sourceOf(name))}
          title={written}
          value={source ? sourceLabel(source) : written}
          rest={() => [...optionsOf(outputIdsOf(flow)), ...optionsOf(flow.files.keys())]}
          onChange={(label) => setPath(pathOf(flow, sourceLabelled(flow, label)))}
        />
        {source?.kind === 'file' && (
          <IconButton
            icon={FilePen}
            label={t(messages.open(source.path))}
            onClick={() => reveal({ nodeKey: node.key, file: source.path })}
          />
        )}
        <IconButton
          icon={X}
          label={t(builderMessages.removeNamed(name))}
          onClick={() => setPath(undefined)}
        />
      </div>
      {missing && (
        <Button
          size="small"
          icon={FilePlus}
          className="inspector-start"
          onClick={() => tryEdit((now) => setFile(now, path, new Map()))}
        >
          {t(messages.createFile)}
        </Button>
      )}
    </>
  );
}

export function Inputs(): ReactElement {
  const t = useText();
  const { node } = useNode();
  return (
    <Group title={t(messages.inputs)} fields={['input']} count={dictAttribute(node, 'input').size}>
      <p className="field-hint">{t(messages.inputsHint)}</p>
      <Entries field="input" renderEntry={(name, path) => <Input name={name} path={path} />}>
        <PickButton
          size="small"
          variant="ghost"
          className="value-add"
          icon={Plus}
          onPick={({ source }) => edit((flow) => addInput(flow, node, source).flow)}
        >
          {t(messages.addInput)}
        </PickButton>
      </Entries>
    </Group>
  );
}
