import { ArrowRight } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { memoize } from '../../../shared/flow/memo.ts';
import { readFlow } from '../../../shared/flow/read.ts';
import { findNode } from '../../../shared/flow/resolve.ts';
import type { GameTexts } from '../../../shared/flow/types.ts';
import { UserError } from '../../../shared/phrase.ts';
import { explain, type ExplainedPart } from '../../../shared/python/explain.ts';
import { PyError } from '../../../shared/python/index.ts';
import type { History, Moment } from '../../../shared/runtime/history.ts';
import { nodeScope } from '../../../shared/runtime/scope.ts';
import { Badge, useText } from '../../ui/index.ts';
import { words } from '../messages.ts';
import { Part } from './Part.tsx';

const flowOf = memoize((texts: GameTexts) => readFlow(texts));

/** Explains the condition as it was when the step ran, whatever has been edited since. */
function partsOf(history: History, { step, before }: Moment): ExplainedPart[] {
  const flow = flowOf(history.textsFor(step.step));
  const node = findNode(flow, step.node);
  const source = node?.attributes.get('value');
  try {
    return node && typeof source === 'string' ? explain(source, nodeScope(flow, before, node)) : [];
  } catch (error) {
    if (error instanceof PyError || error instanceof UserError) return [];
    throw error;
  }
}

export function Explanation({
  history,
  moment,
}: {
  readonly history: History;
  readonly moment: Moment;
}): ReactNode {
  const t = useText();
  const parts = useMemo(() => partsOf(history, moment), [history, moment]);
  const { value, next } = moment.step;
  return (
    <>
      <Part title={t(words.condition)}>
        <pre className="run-text">{parts.map(({ source }) => source).join('')}</pre>
      </Part>
      <Part title={t(words.withValues)}>
        <pre className="run-text explanation">
          {parts.map(({ text, kind, source, deciding }, index) => {
            const Tag = deciding ? 'mark' : 'span';
            return (
              <Tag key={index} data-kind={kind} title={kind === 'value' ? source : undefined}>
                {text}
              </Tag>
            );
          })}
        </pre>
        <div className="row">
          <Badge tone={value ? 'success' : 'danger'}>{t(value ? words.isTrue : words.isFalse)}</Badge>
          <ArrowRight size={14} aria-hidden />
          {next ?? t(words.theEnd)}
        </div>
      </Part>
    </>
  );
}
