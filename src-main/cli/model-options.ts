import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { OPENAI_URL, parseBaseUrl } from '../../shared/models/address.ts';
import type { ProfileView } from '../../shared/models/profile.ts';
import {
  DEFAULT_RETRIES,
  DEFAULT_TIMEOUT_SECONDS,
  JSON_MODES,
  type JsonMode,
  MAX_RETRIES,
  MAX_TIMEOUT_SECONDS,
  type ModelSetup,
  type Prices,
} from '../../shared/models/setup.ts';
import { SETTINGS_FILE } from '../host/models/files.ts';
import { settingsDir } from '../host/paths.ts';
import { UsageError, wholeNumber } from './usage.ts';

export interface ModelOptions {
  readonly model?: string;
  readonly baseUrl?: string;
  readonly apiKeyEnv?: string;
  readonly profile?: string;
  readonly retries?: number;
  readonly timeout?: number;
  readonly maxTokens?: number;
  readonly jsonMode?: JsonMode;
  readonly prices?: Prices;
  readonly budgetTokens?: number;
  readonly budgetCost?: number;
}

function positiveNumber(max: number): (text: string) => number {
  return (text) => {
    if (Number(text) > 0 && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a number above 0, up to ${max}.`);
  };
}

function parsePrices(text: string): Prices {
  const [, input, output] = /^(\d*\.?\d+), ?(\d*\.?\d+)$/.exec(text) ?? [];
  if (!input) throw new InvalidArgumentError('Give two prices per million tokens, such as 0.15,0.6.');
  return { input: Number(input), output: Number(output) };
}

export function addModelOptions(command: Command): Command {
  const options = [
    new Option(
      '--model <name>',
      'call this model; with none, the active profile is used, or the game rehearses',
    ),
    new Option('--base-url <url>', 'an OpenAI-compatible endpoint (default: OPENAI_BASE_URL, else OpenAI)'),
    new Option('--api-key-env <name>', 'the environment variable that holds the key'),
    new Option('--profile <name>', "a profile from the editor's model settings"),
    new Option('--retries <n>', `further tries for one step (default: ${DEFAULT_RETRIES})`).argParser(
      wholeNumber(0, MAX_RETRIES),
    ),
    new Option('--timeout <seconds>', `the longest silence (default: ${DEFAULT_TIMEOUT_SECONDS})`).argParser(
      positiveNumber(MAX_TIMEOUT_SECONDS),
    ),
    new Option('--max-tokens <n>', 'the longest reply').argParser(wholeNumber(1)),
    new Option('--json-mode <mode>', 'how JSON is asked for (default: auto)').choices(JSON_MODES),
    new Option('--prices <in,out>', 'prices per million tokens, to count cost').argParser(parsePrices),
    new Option('--budget-tokens <n>', 'stop after this many tokens').argParser(wholeNumber(1)),
    new Option('--budget-cost <amount>', 'stop after spending this much').argParser(positiveNumber(1e9)),
  ];
  for (const option of options) command.addOption(option.helpGroup('Model options:'));
  return command;
}

/** Whether the flags themselves ask for a model, whatever profile is active. */
export function asksForModel({ model, baseUrl, apiKeyEnv, profile }: ModelOptions): boolean {
  return [model, baseUrl, apiKeyEnv, profile].some((flag) => flag !== undefined);
}

async function chosenProfile(options: ModelOptions): Promise<ProfileView | undefined> {
  const wanted = options.profile;
  const hasSettings = existsSync(join(settingsDir(), SETTINGS_FILE));
  if (wanted === undefined && (!hasSettings || (options.model ?? options.baseUrl) !== undefined))
    return undefined;
  const { readSettings } = await import('../host/models/settings.ts');
  const { profiles, active } = readSettings(settingsDir());
  if (wanted === undefined) return profiles.find(({ id }) => id === active);
  const profile = profiles.find(
    ({ id, name }) => id === wanted || name.toLowerCase() === wanted.toLowerCase(),
  );
  if (profile) return profile;
  const names = profiles.map(({ name }) => name).join(', ');
  const advice = names ? `Choose one of: ${names}.` : "Add one in the editor's model settings.";
  throw new UsageError(`There is no profile "${wanted}". ${advice}`);
}

function checkedUrl(text: string, source: string): URL {
  try {
    return parseBaseUrl(text);
  } catch (error) {
    throw new UsageError(`${source}: ${(error as Error).message}`);
  }
}

/** The model that the flags, or else the active profile, describe. Undefined means that the game rehearses. */
export async function modelFromOptions(options: ModelOptions): Promise<ModelSetup | undefined> {
  const profile = await chosenProfile(options);
  if (!profile && !asksForModel(options)) return undefined;
  const model = options.model?.trim() ?? profile?.model;
  if (!model) throw new UsageError('Name the model to call: --model NAME.');
  const given = options.baseUrl ?? profile?.baseUrl;
  const baseUrl = given ?? (process.env.OPENAI_BASE_URL?.trim() || OPENAI_URL);
  const url = checkedUrl(baseUrl, given === undefined ? 'OPENAI_BASE_URL' : '--base-url');
  const prices = options.prices ?? profile?.prices;
  if (options.budgetCost !== undefined && !prices) {
    throw new UsageError('--budget-cost needs prices: add --prices IN,OUT.');
  }

  const { createSetup, keyFor } = await import('../host/models/connect.ts');
  const { keyFromEnvironment } = await import('../host/models/environment.ts');
  const { fileKeyStore } = await import('../host/models/keys.ts');
  // A profile's key belongs to the profile's address.
  const key =
    profile && options.apiKeyEnv === undefined && parseBaseUrl(profile.baseUrl).href === url.href
      ? await keyFor(profile, fileKeyStore(settingsDir()))
      : keyFromEnvironment(baseUrl, options.apiKeyEnv);
  const tokens = options.budgetTokens ?? profile?.budget?.tokens;
  const cost = options.budgetCost ?? profile?.budget?.cost;
  const endpoint = {
    baseUrl,
    model,
    prices,
    jsonMode: options.jsonMode ?? profile?.jsonMode,
    maxTokens: options.maxTokens ?? profile?.maxTokens,
    tokenLimitName: profile?.tokenLimitName,
    timeoutSeconds: options.timeout ?? profile?.timeoutSeconds,
    retries: options.retries ?? profile?.retries ?? DEFAULT_RETRIES,
    budget: (tokens ?? cost) === undefined ? undefined : { tokens, cost },
  };
  return createSetup(endpoint, key);
}
