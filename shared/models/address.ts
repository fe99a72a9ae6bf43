import { phrase, UserError } from '../phrase.ts';

export const OPENAI_URL = 'https://api.openai.com/v1';

/** A base URL as people paste it, in one spelling. The error never quotes it, since it may hold a secret. */
export function parseBaseUrl(text: string): URL {
  const url = /^https?:\/\//i.test(text.trim()) && URL.canParse(text.trim()) && new URL(text.trim());
  if (!url) {
    throw new UserError(
      phrase(
        'The base URL must be a full address that starts with http:// or https://, such as http://localhost:11434/v1.',
        '基础 URL 必须是以 http:// 或 https:// 开头的完整地址，例如 http://localhost:11434/v1。',
        'ベース URL は http:// または https:// で始まる完全なアドレスにしてください（例: http://localhost:11434/v1）。',
      ),
    );
  }
  url.hash = '';
  const parts = url.pathname.split('/').filter(Boolean).join('/');
  url.pathname = parts.replace(/\/?chat\/completions$/, '');
  return url;
}

/** The key without the white space that a paste brings along. */
export function parseKey(text: string): string {
  const key = text.trim();
  if (/^[\x21-\x7e]{1,4096}$/.test(key)) return key;
  throw new UserError(
    phrase(
      'That is not an API key: a key has only ASCII letters, digits and symbols, with no spaces. Copy it again.',
      '这不是有效的 API 密钥：密钥只含 ASCII 字母、数字和符号，不含空格。请重新复制。',
      'API キーの形式が違います。キーは半角の英数字と記号だけで、空白を含みません。コピーし直してください。',
    ),
  );
}

export function decodeUrlPart(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
