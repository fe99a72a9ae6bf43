import { useState, type ComponentProps, type ReactNode } from 'react';
import { classes } from './classes.ts';
import { useFieldControl } from './Field.tsx';

export interface NumberFieldProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  readonly value: number | undefined;
  /** Called only with a number that fits `min`, `max` and `step` (1 unless given; `any` allows fractions). */
  readonly onChange: (value: number) => void;
  /** Called when the field is emptied. Without it, an empty field goes back to its value. */
  readonly onClear?: () => void;
}

export function NumberField({
  value,
  onChange,
  onClear,
  onBlur,
  className,
  ...rest
}: NumberFieldProps): ReactNode {
  const [typed, setTyped] = useState<{ text: string; value: number | undefined }>();
  return (
    <input
      type="number"
      className={classes('input', className)}
      {...useFieldControl(rest['aria-label'])}
      {...rest}
      value={typed && typed.value === value ? typed.text : (value ?? '')}
      onChange={({ target }) => {
        const fits = target.value !== '' && target.validity.valid;
        const cleared = target.value === '' && !target.validity.badInput && onClear;
        setTyped({ text: target.value, value: fits ? target.valueAsNumber : cleared ? undefined : value });
        if (fits) onChange(target.valueAsNumber);
        else if (cleared) onClear();
      }}
      onBlur={(event) => {
        setTyped(undefined);
        onBlur?.(event);
      }}
    />
  );
}
