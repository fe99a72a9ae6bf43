import { useState, type ReactElement } from 'react';
import type { OutputId } from '../../../shared/flow/types.ts';
import { toValue, type Scope } from '../../../shared/python/index.ts';
import type { Value } from '../../../shared/python/value.ts';
import { classesOf } from '../../../shared/wiring/class-names.ts';
import type { Path } from '../../../shared/wiring/path.ts';
import { latestValue } from '../../../shared/wiring/preview.ts';
import { ValueTree } from '../../code/ValueTree.tsx';
import { useText } from '../../ui/index.ts';
import { useInspected } from '../context.ts';
import { messages } from './messages.ts';
import { attempt } from './Preview.tsx';
import { search, SearchField } from './SearchField.tsx';
import { TemplateField, type Insert, type TemplateFieldProps } from './TemplateField.tsx';

interface Offers {
  /** The names that the picker offers first. */
  readonly offers?: readonly string[];
  /** Whether the template sees nothing of the rest of the game. */
  readonly offersOnly?: boolean;
}

interface PickerProps extends Offers {
  readonly scope: Scope;
  readonly insert: Insert;
}

function placeholderFor([name, ...keys]: Path): string {
  return `{${name}${keys.map((key) => `[${key}]`).join('')}}`;
}

function PlaceholderPicker({ offers = [], offersOnly, scope, insert }: PickerProps): ReactElement {
  const t = useText();
  const { flow, snapshot } = useInspected();
  const [query, setQuery] = useState('');
  const classes = offersOnly ? new Map<string, OutputId>() : classesOf(flow);
  const { shown, hidden } = search([...new Set([...offers, ...classes.keys()])], query, (name) => name);

  function valueOf(name: string): Value {
    const [object, id] = [scope(name), classes.get(name)];
    if (object !== undefined) return toValue(object);
    return id === undefined ? null : latestValue(flow, snapshot, { kind: 'output', id });
  }

  return (
    <SearchField query={query} onQuery={setQuery} found={shown.length} hidden={hidden}>
      <ValueTree
        value={new Map(shown.map((name) => [name, attempt(() => valueOf(name)).value ?? null]))}
        label={t(messages.values)}
        openDepth={shown.length > 6 ? 0 : 1}
        onPick={(path) => insert(placeholderFor(path))}
      />
    </SearchField>
  );
}

type PresentationFieldProps = Offers & Omit<TemplateFieldProps, 'renderPicker'>;

/** A template for what the player sees. It needs no wiring, for it sees each class's latest value by name. */
export function PresentationField({ offers, offersOnly, ...field }: PresentationFieldProps): ReactElement {
  return (
    <TemplateField
      {...field}
      renderPicker={(insert) => (
        <PlaceholderPicker
          offers={offers}
          offersOnly={offersOnly}
          scope={field.vocabulary.scope}
          insert={insert}
        />
      )}
    />
  );
}
