import { useState, type ReactElement } from 'react';
import { splitOutputId } from '../../../shared/flow/node.ts';
import { outputIdsOf } from '../../../shared/flow/resolve.ts';
import { toValue, type Scope } from '../../../shared/python/index.ts';
import type { Value } from '../../../shared/python/value.ts';
import type { Path } from '../../../shared/wiring/path.ts';
import { ValueTree } from '../../code/ValueTree.tsx';
import { useText } from '../../ui/index.ts';
import { useInspected } from '../context.ts';
import { messages } from './messages.ts';
import { attempt } from './Preview.tsx';
import { search, SearchField } from './SearchField.tsx';
import { TemplateField, type Insert, type TemplateFieldProps } from './TemplateField.tsx';

interface PickerProps {
  readonly names: readonly string[];
  readonly scope: Scope;
  readonly insert: Insert;
}

function placeholderFor([name, ...keys]: Path): string {
  return `{${name}${keys.map((key) => `[${key}]`).join('')}}`;
}

function PlaceholderPicker({ names, scope, insert }: PickerProps): ReactElement {
  const t = useText();
  const [query, setQuery] = useState('');
  const { shown, hidden } = search([...new Set(names)], query, (name) => name);
  const values = new Map<string, Value>();
  for (const name of shown) {
    const { value } = attempt(() => {
      const object = scope(name);
      return object === undefined ? undefined : toValue(object);
    });
    if (value !== undefined) values.set(name, value);
  }
  return (
    <SearchField query={query} onQuery={setQuery} found={values.size} hidden={hidden}>
      <ValueTree
        value={values}
        label={t(messages.values)}
        openDepth={values.size > 6 ? 0 : 1}
        onPick={(path) => insert(placeholderFor(path))}
      />
    </SearchField>
  );
}

interface PresentationFieldProps extends Omit<TemplateFieldProps, 'renderPicker'> {
  /** The names that the picker offers first. */
  readonly offers?: readonly string[];
  /** Whether the template sees nothing of the rest of the game. */
  readonly offersOnly?: boolean;
}

/** A template for what the player sees. It needs no wiring, for it sees each class's latest value by name. */
export function PresentationField({
  offers = [],
  offersOnly,
  ...field
}: PresentationFieldProps): ReactElement {
  const { flow } = useInspected();
  const classes = (): string[] =>
    offersOnly ? [] : outputIdsOf(flow).map((id) => splitOutputId(id).className);
  return (
    <TemplateField
      {...field}
      renderPicker={(insert) => (
        <PlaceholderPicker names={[...offers, ...classes()]} scope={field.vocabulary.scope} insert={insert} />
      )}
    />
  );
}
