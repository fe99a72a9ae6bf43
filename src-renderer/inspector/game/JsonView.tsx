import { useId, useState, type ReactElement } from 'react';
import { JsonError, parseLooseJson, stringifyJson } from '../../../shared/python/json.ts';
import { sameValue, type Value } from '../../../shared/python/value.ts';
import { CodeField, type CodeMark } from '../../code/CodeField.tsx';
import type { EditorProps } from '../../code/ScalarEditor.tsx';
import { useText } from '../../ui/index.ts';
import { DRAFT_HISTORY } from '../parts/ExpressionField.tsx';
import { messages } from './messages.ts';

/** A file as JSON, for those who would rather paste than fill in a form. */
export function JsonView({ value, label, onChange }: EditorProps): ReactElement {
  const t = useText();
  const id = useId();
  const [typed, setTyped] = useState<{ text: string; value: Value; error?: JsonError }>();
  const current = typed && sameValue(typed.value, value) ? typed : undefined;

  function type(text: string): void {
    try {
      const parsed = parseLooseJson(text).value;
      setTyped({ text, value: parsed });
      onChange(parsed, id);
    } catch (error) {
      if (!(error instanceof JsonError)) throw error;
      setTyped({ text, value, error });
    }
  }

  const error = current?.error;
  const marks: CodeMark[] = error
    ? [{ severity: 'error', message: t(error.phrase), span: [error.offset, error.offset + 1] }]
    : [];
  return (
    <>
      <CodeField
        language="json"
        label={label}
        value={current?.text ?? stringifyJson(value, { indent: 2 })}
        onChange={type}
        marks={marks}
        // Text that doesn't parse is not in the draft yet, so undoing it must leave the draft alone.
        history={error ? { undo: () => setTyped(undefined), redo() {} } : DRAFT_HISTORY}
      />
      {error && (
        <p className="field-error">
          {t(error.phrase)} {t(messages.notApplied)}
        </p>
      )}
    </>
  );
}
