import { createContext, useContext, useId, type AriaAttributes, type ReactNode } from 'react';
import { classes } from './classes.ts';
import './field.css';

type ControlProps = { id?: string } & Pick<
  AriaAttributes,
  'aria-labelledby' | 'aria-describedby' | 'aria-invalid'
>;

const FieldContext = createContext<ControlProps>({});

/** The attributes that tie a control to the Field around it. A control with a name of its own keeps that. */
export function useFieldControl(ownLabel?: string): ControlProps {
  const control = useContext(FieldContext);
  return ownLabel ? {} : control;
}

export interface FieldProps {
  readonly label: ReactNode;
  readonly hint?: ReactNode;
  readonly error?: ReactNode;
  /** Small buttons at the end of the label's line. */
  readonly actions?: ReactNode;
  readonly className?: string;
  readonly children: ReactNode;
}

/** A label, a hint and an error around one control of this kit. */
export function Field({ label, hint, error, actions, className, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error || hint;
  const control = {
    id,
    'aria-labelledby': `${id}-label`,
    'aria-describedby': note ? `${id}-note` : undefined,
    'aria-invalid': error ? true : undefined,
  };
  return (
    <div className={classes('field', className)}>
      <div className="field-head">
        <label id={`${id}-label`} htmlFor={id}>
          {label}
        </label>
        {actions}
      </div>
      <FieldContext value={control}>{children}</FieldContext>
      {note && (
        <div id={`${id}-note`} className={error ? 'field-error' : 'field-hint'}>
          {note}
        </div>
      )}
    </div>
  );
}
