import { useMemo, type ReactNode } from 'react';
import { additionsOf } from '../../shared/flow/check/index.ts';
import { listed } from '../../shared/flow/check/problem.ts';
import {
  LAYOUTS,
  lossesOf,
  startHint,
  type ImagetchaOptions as Options,
  type Layout,
} from '../../shared/flow/export/index.ts';
import type { Flow } from '../../shared/flow/types.ts';
import { Checkbox, Field, Notice, Select, useText } from '../ui/index.ts';
import { text } from './messages.ts';

interface Props {
  readonly flow: Flow;
  readonly options: Options;
  readonly onLayout: (layout: Layout) => void;
  readonly onKeepAdditions: (keep: boolean) => void;
}

/** The layout, and the report of what won't carry over. */
export function ImagetchaOptions({
  flow,
  options: { layout, keepAdditions },
  onLayout,
  onKeepAdditions,
}: Props): ReactNode {
  const t = useText();
  const additions = additionsOf(flow).map(({ node, field }) => (field ? `${node} (${field})` : `${node}`));
  const losses = useMemo(() => lossesOf(flow, { keepAdditions }), [flow, keepAdditions]);
  const hint = startHint(flow);
  return (
    <>
      {additions.length > 0 && (
        <Notice tone="warning">
          <div className="stack">
            <p>{t(text.additions(listed(additions)))}</p>
            <Checkbox label={t(text.keepAdditions)} checked={keepAdditions} onChange={onKeepAdditions} />
          </div>
        </Notice>
      )}
      <Field label={t(text.layout)} hint={hint && t(hint)}>
        <Select
          value={layout}
          onChange={onLayout}
          options={LAYOUTS.map((value) => ({ value, label: t(text.layouts[value]) }))}
        />
      </Field>
      {losses.length > 0 ? (
        <section>
          <h3>{t(text.losses)}</h3>
          <ul className="export-list">
            {losses.map((loss) => (
              <li key={loss.en}>{t(loss)}</li>
            ))}
          </ul>
        </section>
      ) : (
        additions.length === 0 && <Notice tone="success">{t(text.noLosses)}</Notice>
      )}
    </>
  );
}
