import type { ReactNode } from 'react';
import {
  JSON_MODES,
  MAX_RETRIES,
  MAX_TIMEOUT_SECONDS,
  type Prices,
  TOKEN_LIMIT_NAMES,
} from '../../shared/models/setup.ts';
import { Field, NumberField, Section, Select, useText } from '../ui/index.ts';
import type { FormProps } from './form.ts';
import { messages } from './messages.ts';

export function CostFields({ draft, faults, onChange }: FormProps): ReactNode {
  const t = useText();
  const { prices, budget } = draft.profile;
  const setPrice = (side: keyof Prices, price: number): void =>
    onChange({ prices: { input: 0, output: 0, ...prices, [side]: price } });
  const clearPrice = (side: keyof Prices): void => {
    if (prices?.[side === 'input' ? 'output' : 'input']) setPrice(side, 0);
    else onChange({ prices: undefined });
  };
  return (
    <Section title={t(messages.costs)} fold={prices || budget ? 'open' : 'closed'}>
      <div className="models-pair">
        {(['input', 'output'] as const).map((side) => (
          <Field key={side} label={t(messages[`${side}Price`])}>
            <NumberField
              min={0}
              step="any"
              value={prices?.[side]}
              onChange={(price) => setPrice(side, price)}
              onClear={() => clearPrice(side)}
            />
          </Field>
        ))}
        <Field label={t(messages.tokenBudget)}>
          <NumberField
            min={1}
            placeholder={t(messages.noLimit)}
            value={budget?.tokens}
            onChange={(tokens) => onChange({ budget: { ...budget, tokens } })}
            onClear={() => onChange({ budget: { ...budget, tokens: undefined } })}
          />
        </Field>
        <Field label={t(messages.costBudget)} error={faults.cost && t(faults.cost)}>
          <NumberField
            min={0.000001}
            step="any"
            placeholder={t(messages.noLimit)}
            value={budget?.cost}
            onChange={(cost) => onChange({ budget: { ...budget, cost } })}
            onClear={() => onChange({ budget: { ...budget, cost: undefined } })}
          />
        </Field>
      </div>
    </Section>
  );
}

export function RequestFields({ draft: { profile }, onChange }: FormProps): ReactNode {
  const t = useText();
  return (
    <Section title={t(messages.requests)} fold="closed">
      <div className="models-pair">
        <Field label={t(messages.retries)}>
          <NumberField
            min={0}
            max={MAX_RETRIES}
            value={profile.retries}
            onChange={(retries) => onChange({ retries })}
          />
        </Field>
        <Field label={t(messages.timeout)}>
          <NumberField
            min={1}
            max={MAX_TIMEOUT_SECONDS}
            value={profile.timeoutSeconds}
            onChange={(timeoutSeconds) => onChange({ timeoutSeconds })}
          />
        </Field>
        <Field label={t(messages.maxTokens)}>
          <NumberField
            min={1}
            placeholder={t(messages.noLimit)}
            value={profile.maxTokens}
            onChange={(maxTokens) => onChange({ maxTokens })}
            onClear={() => onChange({ maxTokens: undefined })}
          />
        </Field>
        <Field label={t(messages.tokenLimitName)}>
          <Select
            value={profile.tokenLimitName}
            options={TOKEN_LIMIT_NAMES.map((value) => ({ value, label: value }))}
            onChange={(tokenLimitName) => onChange({ tokenLimitName })}
          />
        </Field>
        <Field label={t(messages.jsonMode)}>
          <Select
            value={profile.jsonMode}
            options={JSON_MODES.map((value) => ({ value, label: t(messages.jsonModes[value]) }))}
            onChange={(jsonMode) => onChange({ jsonMode })}
          />
        </Field>
      </div>
    </Section>
  );
}
