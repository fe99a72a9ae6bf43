import { FilePlus } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { bindingsOf, TEMPLATE_KEYS } from '../../../shared/flow/code.ts';
import { nameOf, promptPathOf } from '../../../shared/flow/node.ts';
import { promptOf } from '../../../shared/flow/resolve.ts';
import type { Flow } from '../../../shared/flow/types.ts';
import { str } from '../../../shared/python/index.ts';
import { isDict, isList, withKey, type Dict, type Value } from '../../../shared/python/value.ts';
import { nodeScope } from '../../../shared/runtime/scope.ts';
import { classesOf } from '../../../shared/wiring/class-names.ts';
import {
  copyPromptToFile,
  copyPromptToNode,
  isPrompt,
  linkPrompt,
  replyHolder,
  templatesOf,
} from '../../../shared/wiring/prompt.ts';
import { followFields } from '../../../shared/wiring/rename-field.ts';
import { withReplyFields } from '../../../shared/wiring/reply-fields.ts';
import {
  bindingNameFor,
  bindPick,
  changePrompt,
  dictAttribute,
  setEntry,
  sharingPrompt,
} from '../../../shared/wiring/wire.ts';
import { edit } from '../../app/draft.ts';
import { ValueEditor } from '../../code/ValueEditor.tsx';
import { Button, Field, Section, useText } from '../../ui/index.ts';
import { ValuePicker } from '../builders/ValuePicker.tsx';
import { tryEdit, useNode } from '../context.ts';
import { Group } from '../parts/Group.tsx';
import { Mend } from '../parts/Mend.tsx';
import { LongSelect, optionsOf } from '../parts/NodeSelect.tsx';
import { Spot } from '../parts/Spot.tsx';
import { TemplateField } from '../parts/TemplateField.tsx';
import { ValueField } from '../parts/ValueField.tsx';
import { UnboundPlaceholders } from './Bindings.tsx';
import { messages } from './messages.ts';

type TemplateKey = (typeof TEMPLATE_KEYS)[number];

const WORDS = {
  system_template: [messages.system, messages.systemHint],
  human_template: [messages.human, messages.humanHint],
} as const;

/** People write a long template as a list of lines. */
function asText(value: Value): string {
  return isList(value) ? value.toArray().map(str).join('\n') : str(value);
}

function Template({ name, prompt }: { readonly name: TemplateKey; readonly prompt: Dict }): ReactElement {
  const t = useText();
  const { flow, node, snapshot } = useNode();
  const [label, hint] = WORDS[name];
  const value = prompt.get(name) ?? '';
  const write = (now: Flow, text: string): Flow =>
    changePrompt(now, node.key, (old) => withKey(old, name, text));
  if (typeof value !== 'string') {
    return (
      <Spot field={`prompt.${name}`} label={t(label)}>
        <Mend
          found={value}
          action={messages.makeText}
          onMend={() => edit((now) => write(now, asText(value)))}
        />
      </Spot>
    );
  }
  const bound = bindingsOf(node);
  const scope = nodeScope(flow, snapshot, node);
  return (
    <TemplateField
      field={`prompt.${name}`}
      label={t(label)}
      placeholder={t(hint)}
      value={value}
      write={write}
      vocabulary={{
        names: () => [...new Set([...bound.keys(), ...classesOf(flow).keys()])],
        scope: (each) => (bound.has(each) ? scope(each) : undefined),
      }}
      renderPicker={(insert, close) => (
        <ValuePicker
          onCancel={close}
          onPick={(pick) => {
            const placeholder = bindingNameFor(flow, node, pick);
            insert(`{${placeholder}}`, (now) => bindPick(now, node.key, placeholder, pick));
          }}
        />
      )}
    />
  );
}

// No path can be spelt like these.
const IN_NODE = ':node';
const NEW_FILE = ':new';
const MOST_NAMED = 3;

function PromptPlace({ shown }: { readonly shown: readonly string[] }): ReactElement {
  const t = useText();
  const { flow, node } = useNode();
  const prompt = promptOf(flow, node);
  const file = 'value' in prompt ? prompt.file : undefined;
  const others = sharingPrompt(flow, node).filter((other) => other !== node);
  const named =
    others.slice(0, MOST_NAMED).map(nameOf).join(', ') + (others.length > MOST_NAMED ? ', …' : '');
  const written = 'output' in prompt && prompt.output ? messages.writtenPrompt(prompt.output) : undefined;
  const hint = others.length > 0 ? messages.sharedPrompt(named) : written;
  const move = (place: string): void =>
    void tryEdit((now) => {
      if (place === IN_NODE) return copyPromptToNode(now, node);
      return place === NEW_FILE ? copyPromptToFile(now, node) : linkPrompt(now, node, place);
    });
  return (
    <Spot field="prompt" except={shown} label={t(messages.keptIn)} hint={hint && t(hint)}>
      <LongSelect
        value={isDict(node.attributes.get('prompt')) ? IN_NODE : (file ?? promptPathOf(node) ?? '')}
        first={[
          { value: IN_NODE, label: t(messages.inNode) },
          { value: NEW_FILE, label: t(messages.newFile) },
        ]}
        rest={() => optionsOf([...flow.files].flatMap(([path, value]) => (isPrompt(value) ? path : [])))}
        onChange={move}
      />
      {'problem' in prompt && !written && (
        <Button size="small" icon={FilePlus} className="inspector-start" onClick={() => move(NEW_FILE)}>
          {t(messages.createPrompt)}
        </Button>
      )}
    </Spot>
  );
}

/** A prompt may hold more than its templates. One in a file is edited with the file; one in the node, here. */
function OtherKeys(): ReactNode {
  const { node } = useNode();
  const others = [...dictAttribute(node, 'prompt')].filter(([name]) => !Object.hasOwn(WORDS, name));
  return others.map(([name, value]) => {
    const set = (next: Value | undefined, typedIn?: string): void =>
      edit((flow) => setEntry(flow, node.key, 'prompt', name, next), typedIn);
    return (
      <Field key={name} label={name}>
        <ValueField label={name} value={value} onChange={set} onRemove={() => set(undefined)} />
      </Field>
    );
  });
}

export function Prompt(): ReactElement {
  const t = useText();
  const { flow, node } = useNode();
  const prompt = templatesOf(flow, node);
  return (
    <Section title={t(messages.prompt)}>
      {prompt && TEMPLATE_KEYS.map((name) => <Template key={name} name={name} prompt={prompt} />)}
      <UnboundPlaceholders />
      <OtherKeys />
      <PromptPlace shown={prompt ? TEMPLATE_KEYS.map((name) => `prompt.${name}`) : []} />
    </Section>
  );
}

/** The fields that the reply should have, kept as the JSON example in the prompt. */
export function ReplyFields(): ReactNode {
  const t = useText();
  const { flow, node } = useNode();
  const holder = replyHolder(flow, node);
  if (!holder) return null;
  const { name, fields = new Map() } = holder;
  return (
    <Group title={t(messages.replyFields)} fields={[]} open={fields.size > 0} count={fields.size}>
      <p className="field-hint">{t(messages.replyFieldsHint)}</p>
      <ValueEditor
        label={t(messages.replyFields)}
        value={fields}
        onChange={(next, typedIn) => {
          const asking = (old: Dict): Dict =>
            withKey(
              old,
              name,
              withReplyFields(str(old.get(name) ?? ''), next as Dict, t(messages.replyRequest)),
            );
          const followed = (now: Flow): Flow =>
            followFields(now, node, [...fields.keys()], [...(next as Dict).keys()]);
          tryEdit((now) => changePrompt(followed(now), node.key, asking), typedIn);
        }}
      />
    </Group>
  );
}
