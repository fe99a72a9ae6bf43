import { phrase, type Phrase } from '../phrase.ts';
import { OPENAI_URL } from './address.ts';
import type { JsonMode, TokenLimitName } from './setup.ts';

export const PRESET_IDS = [
  'openai',
  'deepseek',
  'openrouter',
  'ollama',
  'lmstudio',
  'llamacpp',
  'vllm',
  'custom',
] as const;
export type PresetId = (typeof PRESET_IDS)[number];

export interface Preset {
  readonly name?: string;
  readonly baseUrl: string;
  readonly jsonMode: JsonMode;
  readonly tokenLimitName: TokenLimitName;
  /** The usual variable for the key, of a service that needs one. */
  readonly keyVariable?: string;
  readonly hint?: Phrase;
}

const USUAL = { jsonMode: 'auto', tokenLimitName: 'max_tokens' } as const;

export const PRESETS: Readonly<Record<PresetId, Preset>> = {
  openai: {
    ...USUAL,
    name: 'OpenAI',
    baseUrl: OPENAI_URL,
    tokenLimitName: 'max_completion_tokens',
    keyVariable: 'OPENAI_API_KEY',
  },
  deepseek: {
    ...USUAL,
    name: 'DeepSeek',
    baseUrl: 'https://api.deepseek.com',
    jsonMode: 'object',
    keyVariable: 'DEEPSEEK_API_KEY',
  },
  openrouter: {
    ...USUAL,
    name: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    keyVariable: 'OPENROUTER_API_KEY',
  },
  ollama: {
    ...USUAL,
    name: 'Ollama',
    baseUrl: 'http://localhost:11434/v1',
    hint: phrase(
      'On most machines Ollama keeps only 4,000 tokens of context. For long prompts, raise the context length in Ollama itself.',
      '在大多数机器上，Ollama 只保留约 4,000 个 token 的上下文。提示词较长时，请在 Ollama 中调大上下文长度。',
      '多くのマシンで Ollama のコンテキストは約 4,000 トークンです。長いプロンプトには、Ollama 側でコンテキスト長を広げてください。',
    ),
  },
  lmstudio: { ...USUAL, name: 'LM Studio', baseUrl: 'http://localhost:1234/v1', jsonMode: 'schema' },
  llamacpp: {
    ...USUAL,
    name: 'llama.cpp',
    baseUrl: 'http://127.0.0.1:8080/v1',
    hint: phrase(
      'The newest llama-server listens on port 9931. It prints its address when it starts.',
      '最新的 llama-server 使用 9931 端口，启动时会显示地址。',
      '最新の llama-server はポート 9931 を使います。アドレスは起動時に表示されます。',
    ),
  },
  vllm: { ...USUAL, name: 'vLLM', baseUrl: 'http://localhost:8000/v1' },
  custom: { ...USUAL, baseUrl: '' },
};
