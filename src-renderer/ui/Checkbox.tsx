import type { ComponentProps, ReactNode } from 'react';
import { classes } from './classes.ts';
import './field.css';

export interface CheckboxProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  readonly label: ReactNode;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function Checkbox({ label, onChange, className, ...rest }: CheckboxProps): ReactNode {
  return (
    <label className={classes('checkbox', className)}>
      <input type="checkbox" onChange={({ target }) => onChange(target.checked)} {...rest} />
      <span>{label}</span>
    </label>
  );
}

export function Switch(props: CheckboxProps): ReactNode {
  return <Checkbox role="switch" {...props} />;
}
