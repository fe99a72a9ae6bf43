import { Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { freeName } from '../../../shared/flow/edit.ts';
import { outputIdOf } from '../../../shared/flow/node.ts';
import { literal, type Operand, type Recipe } from '../../../shared/wiring/model.ts';
import { readRecipe } from '../../../shared/wiring/read.ts';
import { followFields } from '../../../shared/wiring/rename-field.ts';
import { prepareFor, recipeFor } from '../../../shared/wiring/suggest.ts';
import type { Slot } from '../../../shared/wiring/wire.ts';
import { writeRecipe } from '../../../shared/wiring/write.ts';
import { messages as codeMessages } from '../../code/messages.ts';
import { Button, Field, IconButton, Select, TextField, toast, useText } from '../../ui/index.ts';
import { useNode } from '../context.ts';
import { messages, operationNames } from './messages.ts';
import { OperandField } from './OperandField.tsx';
import { useBuilder } from './useBuilder.ts';

type Fields = Extract<Recipe, { operation: 'record' }>['fields'];

function namesOf(fields: Fields): string[] {
  return fields.map(([name]) => name);
}

interface RecordFieldsProps {
  readonly fields: Fields;
  onChange(fields: Fields, typedIn?: string): void;
}

function RecordFields({ fields, onChange }: RecordFieldsProps): ReactElement {
  const t = useText();
  const isTaken = (name: string): boolean => fields.some(([other]) => other === name);
  return (
    <>
      {fields.map(([name, operand], index) => (
        <div key={index} className="inspector-card">
          <div className="inspector-line inspector-apart">
            <TextField
              className="value-name"
              aria-label={t(codeMessages.fieldName(name))}
              value={name}
              onCommit={(next) =>
                isTaken(next)
                  ? toast(codeMessages.fieldTaken(next), 'error')
                  : onChange(fields.with(index, [next, operand]))
              }
            />
            <IconButton
              size="small"
              icon={X}
              label={t(messages.removeNamed(name))}
              onClick={() => onChange(fields.toSpliced(index, 1))}
            />
          </div>
          <OperandField
            label={name}
            operand={operand}
            onChange={(next, typedIn) => onChange(fields.with(index, [name, next]), typedIn)}
          />
        </div>
      ))}
      <Button
        size="small"
        variant="ghost"
        className="value-add"
        icon={Plus}
        onClick={() => onChange([...fields, [freeName('field', isTaken), literal('')]])}
      >
        {t(codeMessages.addField)}
      </Button>
    </>
  );
}

const NOT_SET = 'none';
const ALL_OPERATIONS = Object.keys(operationNames) as Recipe['operation'][];
const REPLY_OPERATIONS: typeof ALL_OPERATIONS = ['record', 'set', 'draw'];

/** Builds a Data node's value, or a Chat's stand-in reply, which may also be left unset. */
export function RecipeBuilder({
  slot,
  label,
}: {
  readonly slot: Slot;
  readonly label: string;
}): ReactElement {
  const t = useText();
  const { node } = useNode();
  const { model, change } = useBuilder(slot, readRecipe, writeRecipe);
  const keeps = slot.in === 'attributes';
  const own: Operand = { kind: 'pick', source: { kind: 'output', id: outputIdOf(node) }, path: [] };
  const offered = new Set([
    ...(keeps ? ALL_OPERATIONS : REPLY_OPERATIONS),
    ...(model ? [model.operation] : []),
  ]);

  function choose(operation: Recipe['operation'] | typeof NOT_SET): void {
    if (operation === NOT_SET) return change(undefined);
    const recipe = recipeFor(operation, model, keeps ? own : undefined);
    change(recipe, undefined, (flow) => (keeps ? prepareFor(flow, node, recipe) : flow));
  }

  function operandField(part: 'a' | 'b'): ReactElement | undefined {
    if (!model || model.operation === 'record') return undefined;
    const name = operationNames[model.operation][part === 'a' ? 1 : 2];
    const operand = model[part];
    return (
      name &&
      operand && (
        <Field label={t(name)}>
          <OperandField
            label={t(name)}
            operand={operand}
            onChange={(next, typedIn) => change({ ...model, [part]: next }, typedIn)}
          />
        </Field>
      )
    );
  }

  return (
    <>
      <Select
        aria-label={label}
        value={model?.operation ?? NOT_SET}
        options={[
          ...(keeps && model ? [] : [{ value: NOT_SET, label: t(messages.none) } as const]),
          ...Array.from(offered, (value) => ({ value, label: t(operationNames[value][0]) })),
        ]}
        onChange={choose}
      />
      {model?.operation === 'record' && (
        <RecordFields
          fields={model.fields}
          onChange={(fields, typedIn) =>
            change({ ...model, fields }, typedIn, (flow) =>
              keeps ? followFields(flow, node, namesOf(model.fields), namesOf(fields)) : flow,
            )
          }
        />
      )}
      {operandField('a')}
      {operandField('b')}
    </>
  );
}
