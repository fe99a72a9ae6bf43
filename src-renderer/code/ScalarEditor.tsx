import { useId, useState, type ReactElement } from 'react';
import { stringifyJson } from '../../shared/python/json.ts';
import { sameValue, type Value } from '../../shared/python/value.ts';
import { readNumber } from '../../shared/wiring/value-kinds.ts';
import { Switch, TextArea, TextField, useText } from '../ui/index.ts';
import { kindNames, messages } from './messages.ts';

export interface EditorProps {
  readonly value: Value;
  /** The accessible name. The parts of the value are named after it. */
  readonly label: string;
  /** `typedIn` names the control, when the change is a keystroke that may share an undo step with the last. */
  onChange(value: Value, typedIn?: string): void;
}

interface ScalarProps extends EditorProps {
  readonly suggestions?: readonly string[];
  /** Takes Enter in a text. Shift+Enter still breaks the line. */
  onEnter?(): void;
}

function NumberEditor({ value, label, onChange }: EditorProps): ReactElement {
  const id = useId();
  // What is typed shows as it is, `-` and `1.` included, for as long as it stands for the value.
  const [typed, setTyped] = useState<{ text: string; value: Value }>();
  const text = typed && sameValue(typed.value, value) ? typed.text : stringifyJson(value);
  return (
    <TextField
      aria-label={label}
      aria-invalid={readNumber(text) === undefined}
      inputMode="decimal"
      value={text}
      onBlur={() => setTyped(undefined)}
      onChange={(next) => {
        const number = readNumber(next);
        setTyped({ text: next, value: number ?? value });
        if (number !== undefined) onChange(number, id);
      }}
    />
  );
}

export function ScalarEditor({ suggestions, onEnter, ...props }: ScalarProps): ReactElement {
  const { value, label, onChange } = props;
  const t = useText();
  const id = useId();
  if (value === null) return <span className="muted value-nothing">{t(kindNames.nothing)}</span>;
  if (typeof value === 'boolean') {
    const word = t(value ? messages.yes : messages.no);
    return <Switch aria-label={label} label={word} checked={value} onChange={(next) => onChange(next)} />;
  }
  if (typeof value !== 'string') return <NumberEditor {...props} />;
  const text = { 'aria-label': label, value, onChange: (next: string) => onChange(next, id) };
  if (suggestions?.length && !value.includes('\n')) {
    return (
      <>
        <TextField {...text} list={id} />
        <datalist id={id}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      </>
    );
  }
  return (
    <TextArea
      {...text}
      rows={1}
      onKeyDown={(event) => {
        if (!onEnter || event.key !== 'Enter' || event.shiftKey) return;
        event.preventDefault();
        onEnter();
      }}
    />
  );
}
