import { ArrowDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Answer } from '../../../shared/runtime/scene.ts';
import { Button, useText } from '../../ui/index.ts';
import {
  Ending,
  languageOf,
  Passages,
  Prose,
  QuestionPanel,
  StandInBadge,
  type StageProps,
} from '../index.ts';
import { messages } from '../messages.ts';
import { useFollowing } from './follow.ts';
import './story.css';

/** A game of text and choices, set as a page of a book. */
export function StoryStage({ scene, onAnswer, onRestart }: StageProps): ReactNode {
  const t = useText();
  const { title, intro, status, question, rehearsal, finished, passages } = scene;
  const { scroller, hasMoreBelow, onScroll, readOn } = useFollowing(scene);
  const [typedLast, setTypedLast] = useState(false);
  const answer = (given: Answer): void => {
    // The control that has the focus is about to go.
    scroller.current?.focus({ preventScroll: true });
    setTypedLast('text' in given);
    onAnswer(given);
  };
  const language = languageOf([title, intro, ...passages.slice(0, 3).map(({ text }) => text)].join(''));

  return (
    <div className="story">
      {(status || rehearsal) && (
        <div className="story-bar">
          <p role="status" aria-label={t(messages.status)} lang={languageOf(status)}>
            {status}
          </p>
          {rehearsal && <StandInBadge kind="rehearsal" />}
        </div>
      )}
      <div ref={scroller} className="story-scroller" tabIndex={0} onScroll={onScroll}>
        <div className="story-page" lang={language}>
          {(title || intro) && (
            <div className="story-front">
              {title && <h2 dir="auto">{title}</h2>}
              {intro && <Prose text={intro} />}
            </div>
          )}
          <Passages scene={scene} />
          {question && (
            <QuestionPanel key={scene.step} question={question} preferTyping={typedLast} onAnswer={answer} />
          )}
          {finished && <Ending onRestart={onRestart} />}
        </div>
      </div>
      {hasMoreBelow && (
        <Button className="story-read-on" size="small" icon={ArrowDown} onClick={readOn}>
          {t(messages.readOn)}
        </Button>
      )}
    </div>
  );
}
