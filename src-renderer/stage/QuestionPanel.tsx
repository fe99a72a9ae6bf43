import { useEffect, useRef, type ReactNode } from 'react';
import type { Answer, Question } from '../../shared/runtime/scene.ts';
import { isComposing, isTextField, useText } from '../ui/index.ts';
import { messages } from './messages.ts';
import { languageOf, Prose } from './Prose.tsx';
import { TypedAnswer } from './TypedAnswer.tsx';
import './question.css';

const NUMBER_KEYS = 9;

export interface QuestionPanelProps {
  readonly question: Question;
  readonly onAnswer: (answer: Answer) => void;
  /** Puts the caret in the text field even when there are choices. */
  readonly preferTyping?: boolean;
}

/** Whether a plain key press is free for the panel: not typed into a field, and not meant for a dialog above it. */
function isFreeKey(event: KeyboardEvent, panel: HTMLElement | null): boolean {
  if (event.defaultPrevented || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return false;
  if (isComposing(event) || isTextField(event.target) || !panel?.offsetParent) return false;
  return !document.querySelector('dialog[open], [role=menu]');
}

/** Choices as buttons, which the keys 1 to 9 press too, and a field for a typed answer. */
export function QuestionPanel({ question, onAnswer, preferTyping }: QuestionPanelProps): ReactNode {
  const t = useText();
  const { text, choices, freeText } = question;
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const choice = /^[1-9]$/.test(event.key) ? Number(event.key) - 1 : Infinity;
      if (choice >= choices.length || !isFreeKey(event, panel.current)) return;
      event.preventDefault();
      onAnswer({ choice });
    };
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, [choices.length, onAnswer]);

  return (
    <div ref={panel} className="question-panel">
      {text && <Prose text={text} />}
      {choices.length > 0 && (
        <div className="choices" role="group" aria-label={t(messages.choices)}>
          {choices.map(({ label }, choice) => (
            <button
              key={choice}
              type="button"
              className="choice"
              aria-keyshortcuts={choice < NUMBER_KEYS ? String(choice + 1) : undefined}
              // The second click of a double click would answer the next question, unread.
              onClick={(event) => event.detail < 2 && onAnswer({ choice })}
            >
              <span className="choice-number" data-number={choice + 1} aria-hidden />
              <span className="choice-label" lang={languageOf(label)} dir="auto">
                {label.trim() || t(messages.choiceNumber(choice + 1))}
              </span>
            </button>
          ))}
        </div>
      )}
      {freeText && (
        <TypedAnswer
          placeholder={t(choices.length > 0 ? messages.orTypeAnswer : messages.typeAnswer)}
          wantsFocus={preferTyping || choices.length === 0}
          onSend={(typed) => onAnswer({ text: typed })}
        />
      )}
    </div>
  );
}
