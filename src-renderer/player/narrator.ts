import { createModel } from '../../shared/models/client.ts';
import { PRESETS, type PresetId } from '../../shared/models/presets.ts';
import { DEFAULT_RETRIES, type ModelSetup } from '../../shared/models/setup.ts';

/** The player's own endpoint. It is never stored. */
export interface Narrator {
  readonly preset: PresetId;
  readonly baseUrl: string;
  readonly model: string;
  readonly key: string;
}

export function modelOf({ preset, baseUrl, model, key }: Narrator): ModelSetup {
  const { jsonMode, tokenLimitName } = PRESETS[preset];
  const endpoint = { baseUrl, model, jsonMode, tokenLimitName };
  return {
    model: createModel(endpoint, key || undefined, fetch.bind(window)),
    name: model,
    retries: DEFAULT_RETRIES,
  };
}
