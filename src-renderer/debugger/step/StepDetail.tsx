import { Check, GitFork } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { findNode } from '../../../shared/flow/resolve.ts';
import type { History, Moment } from '../../../shared/runtime/history.ts';
import { questionOf, waitingAt } from '../../../shared/runtime/present.ts';
import type { Step } from '../../../shared/runtime/snapshot.ts';
import { useDraft } from '../../app/draft.ts';
import { reveal } from '../../app/selection.ts';
import { ValueTree } from '../../code/ValueTree.tsx';
import { Button, Notice, TextField, useText } from '../../ui/index.ts';
import { answerAt, redo } from '../actions.ts';
import { words } from '../messages.ts';
import { Usage } from '../Usage.tsx';
import { Explanation } from './Explanation.tsx';
import { Part } from './Part.tsx';
import { ReplyDialog } from './ReplyDialog.tsx';
import { SourceBadge } from './SourceBadge.tsx';
import { StepIcon } from './StepLine.tsx';
import { TrialDialog } from './TrialDialog.tsx';
import { Tries } from './Tries.tsx';

function ChatActions({ step }: { readonly step: Step }): ReactNode {
  const t = useText();
  // A dialog keeps to the step that it was opened on, though the run moves on behind it.
  const [open, setOpen] = useState<{ dialog: 'reply' | 'trial'; step: Step }>();
  const on = open && { node: open.step.node, after: open.step.step - 1, onClose: () => setOpen(undefined) };
  return (
    <>
      <Button size="small" icon={GitFork} onClick={() => redo(step.step - 1)}>
        {t(words.askAgain)}
      </Button>
      <Button size="small" onClick={() => setOpen({ dialog: 'reply', step })}>
        {t(words.typeReply)}
      </Button>
      <Button size="small" onClick={() => setOpen({ dialog: 'trial', step })}>
        {t(words.trySeveral)}
      </Button>
      {on &&
        (open.dialog === 'reply' ? (
          <ReplyDialog {...on} initial={open.step.write?.value} />
        ) : (
          <TrialDialog {...on} />
        ))}
    </>
  );
}

function Choices({ moment: { step, before } }: { readonly moment: Moment }): ReactNode {
  const t = useText();
  const pending = waitingAt(
    useDraft((draft) => draft.flow),
    before,
  );
  const question = pending && questionOf(pending);
  if (!question) return null;
  return (
    <Part title={t(words.choices)}>
      <div className="run-actions">
        {question.choices.map(({ label }, choice) => (
          <Button
            key={choice}
            size="small"
            className="step-choice"
            icon={choice === step.choice ? Check : GitFork}
            aria-pressed={choice === step.choice}
            onClick={() => choice !== step.choice && answerAt(before.step, { choice })}
          >
            <span className="truncate">{label}</span>
          </Button>
        ))}
      </div>
      {question.freeText && (
        <TextField
          value=""
          aria-label={t(words.anotherAnswer)}
          placeholder={t(words.anotherAnswer)}
          onKeyDown={({ key, currentTarget: { value: text } }) => {
            if (key === 'Enter' && text.trim() !== '') void answerAt(before.step, { text });
          }}
        />
      )}
      <p className="muted">{t(words.pickAnother)}</p>
    </Part>
  );
}

function Written({ moment: { step, before } }: { readonly moment: Moment }): ReactNode {
  const t = useText();
  if (!step.write) return null;
  const { to, value, append } = step.write;
  // The view before a game's move may be another seat's.
  const previous = append || step.game ? undefined : before.outputs.get(to);
  return (
    <Part title={t(append ? words.appendedTo(to) : words.writtenTo(to))}>
      <ValueTree
        key={step.node}
        value={value}
        previous={previous}
        label={t(words.output)}
        openDepth={step.game ? 1 : 2}
      />
      {step.reply !== undefined && (
        <details>
          <summary>{t(words.rawReply)}</summary>
          <pre className="run-text">{step.reply}</pre>
        </details>
      )}
    </Part>
  );
}

export function StepDetail({
  history,
  moment,
}: {
  readonly history: History;
  readonly moment: Moment;
}): ReactNode {
  const t = useText();
  const { step } = moment;
  const nodeKey = useDraft(({ flow }) => findNode(flow, step.node)?.key);
  return (
    <>
      <div className="step-head">
        <Button
          variant="ghost"
          size="small"
          className="step-title"
          disabled={!nodeKey}
          onClick={() => reveal({ nodeKey })}
        >
          <StepIcon step={step} />
          {step.node}
        </Button>
        <SourceBadge source={step.source} model={step.model} />
        {step.ms !== undefined && <Usage usage={step.usage} ms={step.ms} />}
        <span className="grow" />
        {step.messages && <ChatActions step={step} />}
        {!step.messages && !step.choices && (
          <Button size="small" icon={GitFork} onClick={() => redo(step.step - 1)}>
            {t(words.runAgain)}
          </Button>
        )}
      </div>
      {step.warning && <Notice tone="warning">{t(step.warning)}</Notice>}
      <Tries tries={history.tries.get(step.step)} />
      <div className="run-columns">
        {step.messages && (
          <div className="stack">
            {step.messages.map(({ role, content }) => (
              <Part key={role} title={t(role === 'system' ? words.system : words.user)}>
                <pre className="run-text">{content}</pre>
              </Part>
            ))}
          </div>
        )}
        {step.value !== undefined && <Explanation history={history} moment={moment} />}
        {step.choices && <Choices moment={moment} />}
        <Written moment={moment} />
      </div>
    </>
  );
}
