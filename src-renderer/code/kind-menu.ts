import type { Value } from '../../shared/python/value.ts';
import { asKind, kindOf, VALUE_KINDS } from '../../shared/wiring/value-kinds.ts';
import { translate, type MenuEntry } from '../ui/index.ts';
import { kindNames, messages } from './messages.ts';

/** Menu entries that turn a value into another kind. */
export function kindMenu(value: Value | undefined, onChange: (value: Value) => void): MenuEntry[] {
  return [
    { heading: translate(messages.kind) },
    ...VALUE_KINDS.map((kind) => ({
      label: translate(kindNames[kind]),
      checked: value !== undefined && kindOf(value) === kind,
      run: () => onChange(asKind(value ?? null, kind)),
    })),
  ];
}
