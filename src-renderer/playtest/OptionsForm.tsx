import type { ReactNode } from 'react';
import type { Phrase } from '../../shared/phrase.ts';
import {
  DEFAULT_MISBEHAVIOUR,
  defaultStepLimit,
  MAX_CONCURRENCY,
} from '../../shared/runtime/playtest/plan.ts';
import { useDraft } from '../app/draft.ts';
import { useModels } from '../settings/store.ts';
import { Checkbox, Field, NumberField, Select, useText } from '../ui/index.ts';
import { words } from './messages.ts';
import { choose, useLab } from './store.ts';

interface WholeProps {
  readonly name: 'seed' | 'maxSteps' | 'concurrency' | 'budgetTokens';
  readonly label: Phrase;
  readonly min?: number;
  readonly max?: number;
}

function Whole({ name, label, min = 1, max = Number.MAX_SAFE_INTEGER }: WholeProps): ReactNode {
  const t = useText();
  const usualLimit = useDraft(({ flow }) => defaultStepLimit(flow));
  const value = useLab(({ choices }) => choices[name]) ?? usualLimit;
  return (
    <Field label={t(label)}>
      <NumberField min={min} max={max} value={value} onChange={(number) => choose({ [name]: number })} />
    </Field>
  );
}

function RehearsalFields(): ReactNode {
  const t = useText();
  const { recorded, misbehave } = useLab(({ choices }) => choices);
  return (
    <>
      <Checkbox label={t(words.recorded)} checked={recorded} onChange={(on) => choose({ recorded: on })} />
      <Checkbox
        label={t(words.misbehave)}
        checked={misbehave !== undefined}
        onChange={(on) => choose({ misbehave: on ? DEFAULT_MISBEHAVIOUR : undefined })}
      />
      {misbehave !== undefined && (
        <Field label={t(words.misbehaveShare)} hint={t(words.misbehaveHint)}>
          <NumberField
            min={0}
            max={100}
            value={Math.round(misbehave * 100)}
            onChange={(share) => choose({ misbehave: share / 100 })}
          />
        </Field>
      )}
    </>
  );
}

export function OptionsForm(): ReactNode {
  const t = useText();
  const profile = useLab(({ choices }) => choices.profile);
  const profiles = useModels((models) => models.profiles);
  const sources = [
    { value: '', label: t(words.rehearsal) },
    ...profiles.map(({ id, name, model }) => ({ value: id, label: `${name} · ${model}` })),
  ];
  return (
    <div className="stack playtest-options">
      <Field label={t(words.replies)}>
        <Select value={profile} options={sources} onChange={(id) => choose({ profile: id })} />
      </Field>
      {profile ? (
        <div className="playtest-pair">
          <Whole name="concurrency" label={words.concurrency} max={MAX_CONCURRENCY} />
          <Whole name="budgetTokens" label={words.budget} />
        </div>
      ) : (
        <RehearsalFields />
      )}
      <div className="playtest-pair">
        <Whole name="seed" label={words.seed} min={0} />
        <Whole name="maxSteps" label={words.maxSteps} />
      </div>
    </div>
  );
}
