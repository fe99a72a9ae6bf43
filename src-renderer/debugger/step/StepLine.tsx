import type { ReactNode } from 'react';
import type { NodeType } from '../../../shared/flow/types.ts';
import type { Step } from '../../../shared/runtime/snapshot.ts';
import { summaryOf } from '../../code/summary.ts';
import { NODE_ICONS, NodeTypeIcon, useText } from '../../ui/index.ts';
import { words } from '../messages.ts';
import { typeOf } from '../Timeline.tsx';

export function StepIcon({ step }: { readonly step: Step }): ReactNode {
  const type = typeOf(step);
  return Object.hasOwn(NODE_ICONS, type) && <NodeTypeIcon type={type as NodeType} size={14} />;
}

interface Props {
  readonly step: Step;
  readonly number?: number;
  readonly hidden: boolean;
}

/** A step in one line: its number, its node and what came of it. */
export function StepLine({ step, number = step.step, hidden }: Props): ReactNode {
  const t = useText();
  const result = step.write ? summaryOf(step.write.value) : t(step.value ? words.isTrue : words.isFalse);
  return (
    <>
      <span className="step-number">{number}</span>
      {hidden ? (
        <span className="muted">{t(words.hiddenStep)}</span>
      ) : (
        <>
          <StepIcon step={step} />
          <span className="step-name" title={step.node}>
            {step.node.slice(typeOf(step).length + 1)}
          </span>
          <span className="muted truncate grow">{result}</span>
        </>
      )}
    </>
  );
}
