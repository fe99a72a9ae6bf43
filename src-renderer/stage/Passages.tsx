import { memo, type ReactNode } from 'react';
import type { Passage, Scene } from '../../shared/runtime/scene.ts';
import { useText } from '../ui/index.ts';
import { messages } from './messages.ts';
import { Prose } from './Prose.tsx';
import { StandInBadge } from './StandInBadge.tsx';
import './passages.css';

const PassageView = memo(function PassageView({ kind, text, standIn }: Omit<Passage, 'step'>): ReactNode {
  const t = useText();
  return (
    <div className="passage" data-kind={kind}>
      {kind === 'answer' && <span className="visually-hidden">{t(messages.youSaid)}</span>}
      {standIn && <StandInBadge kind={standIn} />}
      <Prose text={text} />
    </div>
  );
});

/** The story so far, and what a model is writing now. The stage itself labels a whole run as a rehearsal. */
export function Passages({ scene }: { readonly scene: Scene }): ReactNode {
  const t = useText();
  const { passages, writing } = scene;
  const countInStep = new Map<number, number>();
  return (
    <div className="passages">
      <div role="log" aria-label={t(messages.story)}>
        {passages.map(({ step, kind, text, standIn }) => {
          const place = countInStep.get(step) ?? 0;
          countInStep.set(step, place + 1);
          const label = standIn === 'rehearsal' && scene.rehearsal ? undefined : standIn;
          return <PassageView key={`${step}.${place}`} kind={kind} text={text} standIn={label} />;
        })}
      </div>
      {writing !== undefined && (
        <div className="passage" data-kind="writing">
          {writing.trim() && <Prose text={writing} />}
          <div className="passage-dots" role="status" aria-label={t(messages.writing)}>
            <i />
            <i />
            <i />
          </div>
        </div>
      )}
    </div>
  );
}
