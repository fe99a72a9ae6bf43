import { parseBaseUrl, parseKey } from '../../shared/models/address.ts';
import { type PresetId, PRESETS } from '../../shared/models/presets.ts';
import type { ProfileEdit, ProfileView } from '../../shared/models/profile.ts';
import { DEFAULT_RETRIES, DEFAULT_TIMEOUT_SECONDS } from '../../shared/models/setup.ts';
import type { Phrase } from '../../shared/phrase.ts';
import { phraseOf } from '../ui/index.ts';
import { messages } from './messages.ts';

/** A profile in the dialog. */
export interface Draft extends ProfileEdit {
  /** As it is on disk; absent for a new one. */
  readonly saved?: ProfileView;
  readonly changed: boolean;
}

export type Faults = Partial<Record<'name' | 'baseUrl' | 'key' | 'keyVariable' | 'model' | 'cost', Phrase>>;

export function newDraft(preset: PresetId, title: string, others: readonly Draft[]): Draft {
  const { baseUrl, jsonMode, tokenLimitName } = PRESETS[preset];
  let name = title;
  for (let number = 2; others.some(({ profile }) => profile.name === name); number++)
    name = `${title} ${number}`;
  const limits = { retries: DEFAULT_RETRIES, timeoutSeconds: DEFAULT_TIMEOUT_SECONDS };
  return {
    profile: {
      id: crypto.randomUUID(),
      name,
      preset,
      baseUrl,
      model: '',
      jsonMode,
      tokenLimitName,
      ...limits,
    },
    changed: true,
  };
}

/** What the host is sent. An empty key field leaves the stored key alone. */
export function editOf({ profile, key }: Draft): ProfileEdit {
  return { profile, key: key === '' || profile.keyVariable !== undefined ? undefined : key };
}

function faultIn(parse: () => unknown): Phrase | undefined {
  try {
    parse();
    return undefined;
  } catch (error) {
    return phraseOf(error);
  }
}

export function addressChanged({ profile, saved }: Draft): boolean {
  if (!saved || faultIn(() => [profile, saved].map(({ baseUrl }) => parseBaseUrl(baseUrl)))) return true;
  return parseBaseUrl(profile.baseUrl).href !== parseBaseUrl(saved.baseUrl).href;
}

export function faultsOf(draft: Draft, all: readonly Draft[]): Faults {
  const { profile, key } = editOf(draft);
  const name = profile.name.trim().toLowerCase();
  const taken = all.some((other) => other !== draft && other.profile.name.trim().toLowerCase() === name);
  const variable = profile.keyVariable?.trim();
  const faults: Faults = {
    name: name && !taken ? undefined : messages.needsName,
    baseUrl: faultIn(() => parseBaseUrl(profile.baseUrl)),
    key: key ? faultIn(() => parseKey(key)) : undefined,
    keyVariable:
      variable === undefined || /^[A-Za-z_]\w*$/.test(variable) ? undefined : messages.needsVariable,
    model: profile.model.trim() ? undefined : messages.needsModel,
    cost: profile.budget?.cost !== undefined && !profile.prices ? messages.needsPrices : undefined,
  };
  return Object.fromEntries(Object.entries(faults).filter(([, fault]) => fault));
}
