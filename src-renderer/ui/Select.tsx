import type { ComponentProps, ReactNode } from 'react';
import { classes } from './classes.ts';
import { useFieldControl } from './Field.tsx';

export interface Option<T extends string> {
  readonly value: T;
  readonly label: string;
  readonly disabled?: boolean;
}

export interface SelectProps<T extends string> extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  readonly value: T;
  readonly options: readonly Option<T>[];
  readonly onChange: (value: T) => void;
}

export function Select<T extends string>({
  value,
  options,
  onChange,
  className,
  ...rest
}: SelectProps<T>): ReactNode {
  return (
    <select
      className={classes('input', className)}
      {...useFieldControl(rest['aria-label'])}
      {...rest}
      value={value}
      onChange={({ target }) => onChange(target.value as T)}
    >
      {/* A value that is not on offer is shown as it is, never as the first option. */}
      {!options.some((option) => option.value === value) && <option value={value}>{value}</option>}
      {options.map((option) => (
        <option key={option.value} value={option.value} disabled={option.disabled}>
          {option.label}
        </option>
      ))}
    </select>
  );
}
