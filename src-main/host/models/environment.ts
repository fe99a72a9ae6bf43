import { OPENAI_URL, parseBaseUrl } from '../../../shared/models/address.ts';
import { phrase, UserError } from '../../../shared/phrase.ts';

const OPENAI_KEY = 'OPENAI_API_KEY';

function isOpenAi(baseUrl: string): boolean {
  return parseBaseUrl(baseUrl).origin === new URL(OPENAI_URL).origin;
}

function mayHaveOpenAiKey(baseUrl: string): boolean {
  const declared = process.env.OPENAI_BASE_URL?.trim() ?? '';
  if (isOpenAi(baseUrl)) return true;
  return /^https?:/i.test(declared) && parseBaseUrl(declared).href === parseBaseUrl(baseUrl).href;
}

function namedKey(variable: string): string {
  // A key pasted where its variable's name belongs must not be echoed.
  const name = /^[A-Z_][A-Z\d_]{0,63}$|^[a-z_]{1,30}$/.test(variable) ? ` ${variable}` : '';
  const key = process.env[variable];
  if (typeof key === 'string' && key.trim()) return key;
  throw new UserError(
    phrase(
      `The environment variable${name} is not set. Put the API key in it before starting Playgraph, and give the variable's name, not the key.`,
      `环境变量${name} 未设置。请在启动 Playgraph 之前把 API 密钥放入其中；这里应填写变量名，而不是密钥本身。`,
      `環境変数${name} が設定されていません。Playgraph の起動前に API キーを設定してください。指定するのはキーではなく変数名です。`,
    ),
  );
}

/** The key in a named variable, else OpenAI's where that may go. It goes only to OpenAI or `OPENAI_BASE_URL`. */
export function keyFromEnvironment(baseUrl: string, variable?: string): string | undefined {
  if (variable?.toUpperCase() === OPENAI_KEY && !mayHaveOpenAiKey(baseUrl)) {
    throw new UserError(
      phrase(
        'OPENAI_API_KEY is sent only to OpenAI or to OPENAI_BASE_URL. Set OPENAI_BASE_URL to this address, or put its key in another variable.',
        'OPENAI_API_KEY 只会发送给 OpenAI 或 OPENAI_BASE_URL。请将 OPENAI_BASE_URL 设为此地址，或把密钥放入其他变量。',
        'OPENAI_API_KEY は OpenAI か OPENAI_BASE_URL にしか送られません。OPENAI_BASE_URL をこのアドレスにするか、別の変数にキーを入れてください。',
      ),
    );
  }
  if (variable) return namedKey(variable);
  const key = process.env[OPENAI_KEY]?.trim();
  if (key) return mayHaveOpenAiKey(baseUrl) ? key : undefined;
  if (!isOpenAi(baseUrl)) return undefined;
  throw new UserError(
    phrase(
      'OpenAI needs an API key. Set OPENAI_API_KEY or add a key in the model settings. For another server, give its base URL (--base-url).',
      'OpenAI 需要 API 密钥。请设置 OPENAI_API_KEY，或在模型设置中添加密钥。如使用其他服务器，请提供其基础 URL（--base-url）。',
      'OpenAI には API キーが必要です。OPENAI_API_KEY を設定するか、モデル設定でキーを追加してください。別のサーバーならベース URL（--base-url）を指定します。',
    ),
  );
}
