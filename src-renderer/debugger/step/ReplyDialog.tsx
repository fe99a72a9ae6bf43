import { useEffect, useRef, useState, type ReactNode } from 'react';
import { findNode } from '../../../shared/flow/resolve.ts';
import type { NodeName } from '../../../shared/flow/types.ts';
import { readReply } from '../../../shared/models/reply.ts';
import { stringifyJson } from '../../../shared/python/json.ts';
import type { Value } from '../../../shared/python/value.ts';
import { Random } from '../../../shared/random.ts';
import { inventReply } from '../../../shared/runtime/shapes/index.ts';
import { useDraft } from '../../app/draft.ts';
import { CodeField } from '../../code/CodeField.tsx';
import { ValueEditor } from '../../code/ValueEditor.tsx';
import { Button, common, Dialog, Notice, Tabs, useText } from '../../ui/index.ts';
import { redo } from '../actions.ts';
import { words } from '../messages.ts';

export interface StepDialogProps {
  readonly node: NodeName;
  /** The step before the Chat. */
  readonly after: number;
  readonly onClose: () => void;
}

function blankReply(name: NodeName): Value {
  const { flow } = useDraft.getState();
  const node = findNode(flow, name);
  return node ? inventReply(flow, node, new Random(1)) : new Map();
}

const asText = (value: Value): string => stringifyJson(value, { indent: 2 });

export function ReplyDialog({
  node,
  after,
  initial,
  onClose,
}: StepDialogProps & { readonly initial?: Value }): ReactNode {
  const t = useText();
  const [text, setText] = useState(() => asText(initial ?? blankReply(node)));
  const [mode, setMode] = useState<'form' | 'json'>('form');
  const read = readReply(text);
  const body = useRef<HTMLDivElement>(null);
  // The dialog's first field is a key's name, and what one comes to change is its value.
  useEffect(
    () => body.current?.querySelector<HTMLElement>(':is(input, textarea):not(.value-name)')?.focus(),
    [],
  );
  const use = async (): Promise<void> => {
    if (await redo(after, text)) onClose();
  };
  const footer = (
    <>
      <Button onClick={onClose}>{t(common.cancel)}</Button>
      <Button variant="primary" disabled={'refusal' in read} onClick={use}>
        {t(words.useReply)}
      </Button>
    </>
  );
  const tabs = [
    { id: 'form', label: t(words.form) },
    { id: 'json', label: 'JSON' },
  ] as const;
  return (
    <Dialog title={t(words.typeReplyTitle)} footer={footer} onClose={onClose}>
      <div ref={body} className="stack">
        <Tabs label={t(words.reply)} variant="segmented" tabs={tabs} value={mode} onChange={setMode} />
        {mode === 'form' && 'value' in read ? (
          <ValueEditor
            label={t(words.reply)}
            value={read.value}
            onChange={(value) => setText(asText(value))}
          />
        ) : (
          <CodeField language="json" label={t(words.reply)} value={text} onChange={setText} />
        )}
        {'refusal' in read && <Notice tone="warning">{t(read.refusal)}</Notice>}
      </div>
    </Dialog>
  );
}
