import { Braces, Code, Plus, X } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { bindingsFieldOf, bindingsOf } from '../../../shared/flow/code.ts';
import { renameBinding } from '../../../shared/flow/rename.ts';
import { isIdentifier } from '../../../shared/python/analysis.ts';
import { pickNamed } from '../../../shared/wiring/class-names.ts';
import { isBindingIdle, placeholdersOf } from '../../../shared/wiring/prompt.ts';
import { readOperand } from '../../../shared/wiring/read.ts';
import { bindingNameFor, bindPick, dictAttribute, type Slot } from '../../../shared/wiring/wire.ts';
import { writeOperand } from '../../../shared/wiring/write.ts';
import { edit } from '../../app/draft.ts';
import { messages as codeMessages } from '../../code/messages.ts';
import { Badge, IconButton, TextField, useText } from '../../ui/index.ts';
import { messages as builderMessages } from '../builders/messages.ts';
import { OperandChip, PickButton } from '../builders/OperandField.tsx';
import { useBuilder } from '../builders/useBuilder.ts';
import { tryEdit, useNode } from '../context.ts';
import { messages as gameMessages } from '../game/messages.ts';
import { ExpressionField } from '../parts/ExpressionField.tsx';
import { Group, useRevealCount } from '../parts/Group.tsx';
import { useProblemsAt } from '../parts/Spot.tsx';
import { Entries } from './Entries.tsx';
import { messages } from './messages.ts';

function Binding({ field, name }: { readonly field: string; readonly name: string }): ReactElement {
  const t = useText();
  const { flow, node } = useNode();
  const slot: Slot = { in: 'bindings', name };
  const { model, change } = useBuilder(slot, readOperand, writeOperand);
  const hasProblem = useProblemsAt(`${field}.${name}`).length > 0;
  const reveals = useRevealCount([`${field}.${name}`]);
  // The Python shows when the words can't tell it all, and then stays until it is put away.
  const [python, setPython] = useState({ shown: model?.kind !== 'pick' || hasProblem, reveals: 0 });
  if (python.reveals !== reveals) setPython({ shown: true, reveals });
  return (
    <div className="inspector-card">
      <div className="inspector-line">
        <TextField
          className="value-name inspector-placeholder"
          aria-label={t(codeMessages.fieldName(name))}
          value={name}
          onCommit={(next) => tryEdit((now) => renameBinding(now, node.key, name, next.trim()))}
        />
        <span className="grow">
          {isBindingIdle(flow, node, name) && <Badge>{t(gameMessages.unused)}</Badge>}
        </span>
        <IconButton
          size="small"
          icon={Code}
          label={t(messages.showPython(name))}
          aria-pressed={python.shown}
          onClick={() => setPython({ shown: !python.shown, reveals })}
        />
        <IconButton
          size="small"
          icon={X}
          label={t(builderMessages.removeNamed(name))}
          onClick={() => change(undefined)}
        />
      </div>
      <OperandChip label={name} operand={model} onPick={(pick) => change(pick)} />
      <ExpressionField slot={slot} label={name} folded={!python.shown} />
    </div>
  );
}

/** Buttons that give each unbound placeholder a value. */
export function UnboundPlaceholders(): ReactNode {
  const t = useText();
  const { flow, node } = useNode();
  const unbound = (placeholdersOf(flow, node) ?? []).filter(
    (name) => isIdentifier(name) && !bindingsOf(node).has(name),
  );
  return unbound.map((name) => (
    <PickButton
      key={name}
      size="small"
      className="inspector-start"
      icon={Braces}
      initial={pickNamed(flow, name)}
      onPick={(pick) => edit((now) => bindPick(now, node.key, name, pick))}
    >
      {t(messages.giveValue(name))}
    </PickButton>
  ));
}

/** `prompt_input`, `judgement_input` or `data_input`. */
export function Bindings(): ReactNode {
  const t = useText();
  const { node } = useNode();
  const field = bindingsFieldOf(node);
  if (field === undefined) return null;
  const title = node.type === 'Chat' ? messages.promptValues : messages.namedValues;
  return (
    <Group title={t(title)} fields={[field]} count={dictAttribute(node, field).size}>
      <Entries field={field} renderEntry={(name) => <Binding field={field} name={name} />}>
        <PickButton
          size="small"
          variant="ghost"
          className="value-add"
          icon={Plus}
          onPick={(pick) => edit((flow) => bindPick(flow, node.key, bindingNameFor(flow, node, pick), pick))}
        >
          {t(messages.addValue)}
        </PickButton>
      </Entries>
    </Group>
  );
}
