import { setDiagnostics } from '@codemirror/lint';
import type { EditorView } from '@codemirror/view';
import { useEffect, useLayoutEffect, useRef, type ReactElement } from 'react';
import type { Span } from '../../shared/python/error.ts';
import { createEditor, describeEditor, showText, within, type EditorOptions } from './editor.ts';
import './code.css';

export interface CodeMark {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  readonly span: Span;
}

export interface CodeFieldProps extends EditorOptions {
  /** Underlined at their positions. */
  readonly marks?: readonly CodeMark[];
}

const NO_MARKS: readonly CodeMark[] = [];

/** An editor for an expression, a `str.format` template or JSON. Tab always moves on. */
export function CodeField({ marks = NO_MARKS, ...options }: CodeFieldProps): ReactElement {
  const { language, value, label, placeholder } = options;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const latest = useRef(options);
  useLayoutEffect(() => {
    latest.current = options;
  });

  useLayoutEffect(() => {
    const editor = createEditor(host.current as HTMLElement, () => latest.current);
    view.current = editor;
    return () => editor.destroy();
  }, [language]);

  useLayoutEffect(() => {
    if (view.current) showText(view.current, value);
  }, [value]);

  useLayoutEffect(() => {
    if (view.current) describeEditor(view.current, label, placeholder);
  }, [label, placeholder, language]);

  const marked = useRef('[]');
  useEffect(() => {
    const editor = view.current;
    const signature = JSON.stringify(marks);
    // Redrawing the text under an input method would end its composition.
    if (!editor || editor.composing || signature === marked.current) return;
    marked.current = signature;
    const diagnostics = marks.map(({ span, ...mark }) => ({ ...mark, ...within(editor, span) }));
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  });

  const invalid = marks.some((mark) => mark.severity === 'error');
  return <div ref={host} className={`code-field code-${language}`} data-invalid={invalid || undefined} />;
}
