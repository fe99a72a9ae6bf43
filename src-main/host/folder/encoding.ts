import { cannotRead } from '../../../shared/flow/source.ts';
import { phrase, UserError, type Phrase } from '../../../shared/phrase.ts';

export interface Encoding {
  readonly name: 'utf-8' | 'utf-16le' | 'utf-16be';
  readonly bom: boolean;
}

export const UTF_8: Encoding = { name: 'utf-8', bom: false };

export class EncodingError extends UserError {
  constructor(
    message: Phrase,
    readonly line: number,
  ) {
    super(message);
  }
}

export function encodingOf(bytes: Uint8Array): Encoding {
  const [first, second, third] = bytes;
  if (first === 0xff && second === 0xfe) return { name: 'utf-16le', bom: true };
  if (first === 0xfe && second === 0xff) return { name: 'utf-16be', bom: true };
  // JSON starts with an ASCII character, so a zero byte beside it gives UTF-16 away.
  if (first && second === 0) return { name: 'utf-16le', bom: false };
  if (first === 0 && second) return { name: 'utf-16be', bom: false };
  return { name: 'utf-8', bom: first === 0xef && second === 0xbb && third === 0xbf };
}

export function encodeText(text: string, { name, bom }: Encoding): Buffer {
  const bytes = Buffer.from(bom ? `\ufeff${text}` : text, name === 'utf-8' ? 'utf8' : 'utf16le');
  return name === 'utf-16be' ? bytes.swap16() : bytes;
}

function tryDecode(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function count(text: string, pattern: RegExp): number {
  return text.length - text.replace(pattern, '').length;
}

/** The older encoding that bytes which aren't UTF-8 are in, judged by how much of them is everyday text in it. */
function legacyName(bytes: Uint8Array): string | undefined {
  const asUtf8 = new TextDecoder().decode(bytes);
  const faults = count(asUtf8, /\ufffd/g);
  const soundCjk = count(asUtf8, /[\u3000-\u9fff\uff00-\uffef]/g);
  if (soundCjk >= 2 * faults) return undefined;
  const japanese = tryDecode(bytes, 'shift_jis');
  const chinese = tryDecode(bytes, 'gb18030');
  const latin = Buffer.from(bytes).toString('latin1');
  // Accented letters come singly, among ASCII ones; in the East Asian encodings high bytes come in runs.
  const inRuns = /[\x80-\xff]{2}|[\x81-\x9f][@-~][\x81-\x9f]/.test(latin);
  if (!inRuns && (/[\xc0-\xff]|[a-z][\x91-\x97]/i.test(latin) || japanese === undefined))
    return 'Windows-1252';
  // Chinese read as Shift_JIS comes out as half-width katakana, which real Japanese text has little of.
  if (japanese && count(japanese, /[\uff61-\uff9f\ue000-\uf8ff]/g) * 4 < count(japanese, /[^\0-\x7f]/g)) {
    return 'Shift_JIS';
  }
  if (chinese !== undefined) return 'GBK';
  return japanese === undefined ? 'Windows-1252' : 'Shift_JIS';
}

function causeOf(line: number, legacy: string | undefined): Phrase {
  if (legacy === undefined) {
    return phrase(
      `line ${line}: the text is damaged or cut off here. Mend it, and save it as UTF-8.`,
      `第 ${line} 行：文本在此处损坏或被截断。请修复后以 UTF-8 保存。`,
      `${line} 行目: ここでテキストが壊れているか、途切れています。直してから UTF-8 で保存してください。`,
    );
  }
  return phrase(
    `line ${line}: the file seems to be in ${legacy}. Open it in a text editor and save it as UTF-8.`,
    `第 ${line} 行：文件似乎是 ${legacy} 编码。请用文本编辑器打开，另存为 UTF-8。`,
    `${line} 行目: 文字コードが ${legacy} のようです。テキストエディターで開き、UTF-8 で保存し直してください。`,
  );
}

/** UTF-8 or UTF-16 as text, without its BOM. Anything else throws an error that names the line and the encoding. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const encoding = encodingOf(bytes).name;
  const isUtf32 = encoding !== 'utf-8' && bytes[2] === 0 && bytes[3] === 0;
  const text = isUtf32 ? undefined : tryDecode(bytes, encoding);
  if (text !== undefined) return text;
  const lossy = new TextDecoder(encoding).decode(bytes);
  const line = lossy.slice(0, Math.max(0, lossy.indexOf('\ufffd'))).split(/\r\n?|\n/).length;
  const legacy = isUtf32 ? 'UTF-32' : encoding === 'utf-8' ? legacyName(bytes) : undefined;
  throw new EncodingError(cannotRead(name, causeOf(line, legacy)), line);
}
