import { Braces, Wrench } from 'lucide-react';
import { useRef, type ReactElement, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { Flow } from '../../../shared/flow/types.ts';
import { formatTemplate } from '../../../shared/python/index.ts';
import { fixPastedJson, pastedJson } from '../../../shared/wiring/pasted-json.ts';
import { edit } from '../../app/draft.ts';
import { CodeField, type CodeMark } from '../../code/CodeField.tsx';
import { focusCode, selectionIn } from '../../code/editor.ts';
import { Button, useText } from '../../ui/index.ts';
import { useInspected } from '../context.ts';
import { DRAFT_HISTORY } from './ExpressionField.tsx';
import { messages } from './messages.ts';
import { PopoverButton } from './PopoverButton.tsx';
import { attempt, Preview } from './Preview.tsx';
import { marksOf, Spot, useProblemsAt } from './Spot.tsx';
import { captionOf, type Vocabulary } from './vocabulary.ts';

/** Puts a placeholder at the caret. `prepare` is a change that belongs to the same undo step. */
export type Insert = (placeholder: string, prepare?: (flow: Flow) => Flow) => void;

export interface TemplateFieldProps {
  readonly field: string;
  readonly label: string;
  readonly placeholder?: string;
  readonly value: string;
  write(flow: Flow, text: string): Flow;
  readonly vocabulary: Vocabulary;
  renderPicker(insert: Insert, close: () => void): ReactNode;
}

/** A `str.format` template, with a picker for its placeholders and the text as it would be filled. */
export function TemplateField(props: TemplateFieldProps): ReactElement {
  const { field, label, placeholder, value, write, vocabulary, renderPicker } = props;
  const t = useText();
  const inspected = useInspected();
  const box = useRef<HTMLDivElement>(null);
  const problems = useProblemsAt(field);

  const insert: Insert = (text, prepare = (flow) => flow) => {
    const element = box.current as HTMLElement;
    const [from, to] = selectionIn(element);
    flushSync(() => edit((flow) => write(prepare(flow), value.slice(0, from) + text + value.slice(to))));
    focusCode(element, [from + text.length, from + text.length]);
  };

  const pasted = pastedJson(value).map((span): CodeMark => ({
    severity: 'error',
    span,
    message: t(messages.pastedJson),
  }));
  const isOutsidePasted = ({ span: [at] }: CodeMark): boolean =>
    pasted.every(({ span: [from, to] }) => at < from || at >= to);
  const doubleBraces = (): void => {
    const names = new Set(vocabulary.names());
    edit((flow) =>
      write(
        flow,
        fixPastedJson(value, (name) => names.has(name)),
      ),
    );
    focusCode(box.current as HTMLElement);
  };

  const outcome = /[{}]/.test(value) ? attempt(() => formatTemplate(value, vocabulary.scope)) : undefined;
  const explained = outcome?.fault && (pasted.length > 0 || problems.length > 0);
  const picker = (
    <PopoverButton
      size="small"
      variant="ghost"
      className="inspector-link"
      icon={Braces}
      label={t(messages.insertValue)}
      aria-label={`${t(messages.insertValue)}: ${label}`}
      renderPopover={(close) =>
        renderPicker((...picked) => {
          flushSync(close);
          insert(...picked);
        }, close)
      }
    >
      {t(messages.insertValue)}
    </PopoverButton>
  );
  return (
    <div ref={box} className="inspector-spot">
      <Spot field={field} label={label} actions={picker}>
        <CodeField
          language="template"
          label={label}
          placeholder={placeholder}
          value={value}
          onChange={(text) => edit((flow) => write(flow, text), `${inspected.node?.key}:${field}`)}
          {...vocabulary}
          marks={[...pasted, ...marksOf(problems).filter(isOutsidePasted)]}
          history={DRAFT_HISTORY}
        />
      </Spot>
      {pasted.length > 0 && (
        <Button
          size="small"
          icon={Wrench}
          className="inspector-start"
          title={t(messages.pastedJson)}
          onClick={doubleBraces}
        >
          {t(messages.doubleBraces)}
        </Button>
      )}
      {outcome && !explained && <Preview asText outcome={outcome} caption={captionOf(inspected)} />}
    </div>
  );
}
