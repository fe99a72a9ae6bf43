import {
  useState,
  type ChangeEvent,
  type ComponentProps,
  type FocusEvent,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { classes } from './classes.ts';
import { useFieldControl } from './Field.tsx';
import { isComposing } from './keyboard.ts';

interface TextProps<Element> {
  readonly value: string;
  /** Called at each keystroke. */
  readonly onChange?: (text: string) => void;
  /** Called with changed text on leaving the field or, in one line, on Enter. Escape takes the change back. */
  readonly onCommit?: (text: string) => void;
  /** Never called for a key that belongs to an input method. */
  readonly onKeyDown?: (event: KeyboardEvent<Element>) => void;
  readonly onBlur?: (event: FocusEvent<Element>) => void;
  readonly monospace?: boolean;
}

type Props<Tag extends 'input' | 'textarea', Element> = TextProps<Element> &
  Omit<ComponentProps<Tag>, keyof TextProps<Element>>;

/**
 * The field holds what was typed until its owner's value changes. An owner that answers late, or tidies the
 * text, would otherwise move the caret and break a composition.
 */
function useTypedText<Element extends HTMLInputElement | HTMLTextAreaElement>(
  props: TextProps<Element> & { className?: string; 'aria-label'?: string },
): object {
  const { value, onChange, onCommit, onKeyDown, onBlur, monospace, className, ...rest } = props;
  const [typed, setTyped] = useState({ value, text: value });
  const [composing, setComposing] = useState(false);
  if (typed.value !== value) setTyped({ value, text: composing ? typed.text : value });
  const uncommitted = onCommit !== undefined && typed.text !== value;

  const revert = (): void => setTyped({ value, text: value });
  const commit = (): void => {
    revert();
    if (uncommitted) onCommit(typed.text);
  };
  return {
    ...useFieldControl(props['aria-label']),
    autoComplete: 'off',
    spellCheck: false,
    ...rest,
    className: classes('input', monospace && 'input-monospace', className),
    value: typed.text,
    'data-uncommitted': uncommitted || undefined,
    onCompositionStart: () => setComposing(true),
    onCompositionEnd: () => setComposing(false),
    onChange({ target }: ChangeEvent<Element>) {
      setTyped({ value, text: target.value });
      onChange?.(target.value);
    },
    onBlur(event: FocusEvent<Element>) {
      commit();
      onBlur?.(event);
    },
    onKeyDown(event: KeyboardEvent<Element>) {
      if (isComposing(event)) return event.stopPropagation();
      if (uncommitted && event.key === 'Enter' && event.target instanceof HTMLInputElement) {
        commit();
        // If the commit opens a dialog, this Enter must not go on to press the button that it focuses.
        if (!event.target.form) event.preventDefault();
      }
      if (uncommitted && event.key === 'Escape') {
        event.preventDefault();
        revert();
      }
      onKeyDown?.(event);
    },
  };
}

export type TextFieldProps = Props<'input', HTMLInputElement>;

export function TextField(props: TextFieldProps): ReactNode {
  return <input type="text" {...useTypedText(props)} />;
}

/** Grows with its text, from `rows` lines. */
export function TextArea({ rows = 2, style, ...props }: Props<'textarea', HTMLTextAreaElement>): ReactNode {
  return (
    <textarea
      rows={rows}
      style={{ minHeight: `calc(${rows}lh + 10px)`, ...style }}
      {...useTypedText(props)}
    />
  );
}

/** A field that commits when it is left, such as a name, may hold text that its owner has not seen. */
export function commitFocusedField(): void {
  const field = document.querySelector<HTMLElement>('[data-uncommitted]:focus');
  field?.blur();
  field?.focus();
}
