import { ListFilter } from 'lucide-react';
import type { ReactElement } from 'react';
import { isList, type Value } from '../../../shared/python/value.ts';
import { TAKES, type Entries, type Filter } from '../../../shared/wiring/model.ts';
import { valueAt, type Path } from '../../../shared/wiring/path.ts';
import { fieldsOfEntries, testFor } from '../../../shared/wiring/suggest.ts';
import { blankLike } from '../../../shared/wiring/value-kinds.ts';
import { Button, Checkbox, Field, NumberField, Select, useText } from '../../ui/index.ts';
import { ValueField } from '../parts/ValueField.tsx';
import { messages, takeNames } from './messages.ts';
import { textsIn } from './samples.ts';
import { TestCard } from './TestCard.tsx';

interface FieldSelectProps {
  readonly label?: string;
  readonly fields: readonly Path[];
  readonly value: Path;
  onChange(field: Path): void;
}

function FieldSelect({ label, fields, value, onChange }: FieldSelectProps): ReactElement {
  const t = useText();
  const choices = new Map([[], ...fields, value].map((field) => [JSON.stringify(field), field]));
  return (
    <Select
      aria-label={label}
      value={JSON.stringify(value)}
      options={Array.from(choices, ([id, field]) => ({
        value: id,
        label: field.join(' › ') || t(messages.wholeEntry),
      }))}
      onChange={(id) => onChange(choices.get(id) ?? [])}
    />
  );
}

interface EntriesOptionsProps {
  readonly entries: Entries;
  /** A sample of the list. */
  readonly list: Value | undefined;
  onChange(entries: Entries): void;
}

const AS_LIST = 'list';

/** Which entries of a list to take, and what of each. */
export function EntriesOptions({ entries, list, onChange }: EntriesOptionsProps): ReactElement {
  const t = useText();
  const { take, count, where, field, separator, otherwise } = entries;
  const change = (part: Partial<Entries>): void => onChange({ ...entries, ...part });
  const fields = fieldsOfEntries(list);
  const sampleAt = (path: Path): Value | undefined => valueAt(isList(list) ? list.at(-1) : undefined, path);
  const filterOn = (path: Path): Filter => ({ field: path, ...testFor(sampleAt(path)) });
  const single = take === 'latest' || take === 'first';

  return (
    <>
      <div className="inspector-pair">
        <Field label={t(messages.take)}>
          <Select
            value={take}
            options={TAKES.map((value) => ({ value, label: t(takeNames[value]) }))}
            onChange={(next) => change({ take: next })}
          />
        </Field>
        {take === 'recent' && (
          <Field label={t(messages.howMany)}>
            <NumberField min={1} max={10_000} value={count} onChange={(next) => change({ count: next })} />
          </Field>
        )}
        {take !== 'count' && fields.length > 0 && (
          <Field label={t(messages.part)}>
            <FieldSelect fields={fields} value={field} onChange={(next) => change({ field: next })} />
          </Field>
        )}
        {take !== 'count' && !single && (
          <Field label={t(messages.written)}>
            <Select
              value={separator ?? AS_LIST}
              options={[
                { value: AS_LIST, label: t(messages.asList) },
                { value: ', ', label: t(messages.withCommas) },
                { value: '\n', label: t(messages.asLines) },
              ]}
              onChange={(next) => change({ separator: next === AS_LIST ? undefined : next })}
            />
          </Field>
        )}
      </div>
      {where.map((filter, index) => (
        <TestCard
          key={index}
          label={t(messages.filter(index + 1))}
          test={filter}
          sample={sampleAt(filter.field)}
          suggestions={textsIn(list, filter.field)}
          onChange={(test) => change({ where: where.with(index, { field: filter.field, ...test }) })}
          onRemove={() => change({ where: where.toSpliced(index, 1) })}
        >
          <FieldSelect
            label={t(messages.part)}
            fields={fields}
            value={filter.field}
            onChange={(next) => {
              const keeps = filter.other?.kind === 'pick';
              change({ where: where.with(index, keeps ? { ...filter, field: next } : filterOn(next)) });
            }}
          />
        </TestCard>
      ))}
      <Button
        size="small"
        variant="ghost"
        className="value-add"
        icon={ListFilter}
        onClick={() => change({ where: [...where, filterOn(fields[0] ?? [])] })}
      >
        {t(messages.where)}
      </Button>
      {single && (
        <Checkbox
          label={t(messages.otherwise)}
          checked={otherwise !== undefined}
          onChange={(on) => change({ otherwise: on ? blankLike(sampleAt(field) ?? '') : undefined })}
        />
      )}
      {single && otherwise !== undefined && (
        <ValueField
          label={t(messages.value)}
          value={otherwise}
          onChange={(next) => change({ otherwise: next })}
        />
      )}
    </>
  );
}
