import { joinPhrases, phrase, type Phrase } from '../../phrase.ts';
import { formatTemplate } from '../../python/index.ts';
import { isDict, type Dict } from '../../python/value.ts';
import { bindingsFieldOf, TEMPLATE_KEYS } from '../code.ts';
import { nearMatch, suggesting } from '../near.ts';
import { inputsOf, promptPathOf } from '../node.ts';
import { promptOf, resolveInput } from '../resolve.ts';
import type { Findings } from './findings.ts';
import { checkInput } from './inputs.ts';
import { fixedValue, type Names } from './known.ts';
import type { Where } from './problem.ts';
import { readTemplate } from './templates.ts';

function missingTemplate(key: string, prompt: Dict): Phrase {
  const others = [...prompt.keys()].filter((other) => !TEMPLATE_KEYS.some((known) => known === other));
  const slip = nearMatch(key, others);
  return joinPhrases([
    phrase(
      `The prompt needs "${key}", as a text.`,
      `提示词需要文本形式的“${key}”。`,
      `プロンプトには文字列の「${key}」が必要です。`,
    ),
    slip === undefined
      ? undefined
      : phrase(
          `Is "${slip}" meant to be it?`,
          `“${slip}”是不是拼错了？`,
          `「${slip}」はその書き間違いではありませんか？`,
        ),
  ]);
}

function unbound(name: string, bound: readonly string[]): Phrase {
  return suggesting(
    phrase(
      `{${name}} has no value yet: the placeholder is unbound in prompt_input.`,
      `{${name}} 还没有值：prompt_input 中没有绑定这个占位符。`,
      `{${name}} にはまだ値がありません。このプレースホルダーは prompt_input にありません。`,
    ),
    nearMatch(name, bound),
    phrase(
      'Add it there, or double the braces to keep them as text.',
      '请添加它，或把花括号写两次以保留为正文。',
      '追加するか、本文として残すなら波かっこを二重にしてください。',
    ),
  );
}

const FULL_WIDTH_PLACEHOLDER = /｛([\p{L}\p{N}_]+)｝/gu;

function fullWidthBraces(name: string): Phrase {
  return phrase(
    `｛${name}｝ has full-width braces, so it is sent as it stands. For a placeholder, write {${name}}.`,
    `｛${name}｝ 用的是全角花括号，会原样发送。若是占位符，请写成 {${name}}。`,
    `｛${name}｝ は全角の波かっこなので、そのまま送られます。プレースホルダーなら {${name}} と書いてください。`,
  );
}

export function checkPrompt(findings: Findings, bindings: Names): void {
  const { flow, node } = findings;
  const prompt = promptOf(flow, node);
  if ('problem' in prompt) {
    const [written, path] = [node.attributes.get('prompt'), promptPathOf(node) ?? ''];
    const isInput = typeof written === 'string' && inputsOf(node).has(written);
    const { kind } = resolveInput(flow, path);
    // An input's own fault has been told.
    if (isInput && kind !== 'file') return;
    if (kind === 'output' || kind === 'unreadable') checkInput(findings, 'prompt', path);
    else findings.error({ field: 'prompt' }, prompt.problem);
    return;
  }
  for (const key of TEMPLATE_KEYS) {
    const text = prompt.value.get(key);
    const where = { field: `prompt.${key}`, file: prompt.file };
    if (typeof text === 'string') checkTemplate(findings, where, text, bindings);
    else findings.error(where, missingTemplate(key, prompt.value));
  }
}

function checkTemplate(findings: Findings, where: Where, text: string, bindings: Names): void {
  const { node } = findings;
  const written = node.attributes.get(bindingsFieldOf(node) ?? '');
  const isBound = (name: string): boolean => isDict(written) && written.has(name);
  const { placeholders, faults } = readTemplate(text, isBound);
  for (const { span, message } of faults) findings.error({ ...where, span }, message);
  for (const { 0: whole, 1: name = '', index } of text.matchAll(FULL_WIDTH_PLACEHOLDER)) {
    findings.warning({ ...where, span: [index, index + whole.length] }, fullWidthBraces(name));
  }
  for (const { name, span, spec } of placeholders) {
    const value = fixedValue(bindings.get(name));
    const isPlain = text.slice(...span) === `{${name}}`;
    const hasInnerPlaceholder = spec?.parts.some((part) => typeof part !== 'string');
    if (!isBound(name)) findings.error({ ...where, span }, unbound(name, [...bindings.keys()]));
    else if (value !== undefined && !isPlain && !hasInnerPlaceholder) {
      findings.attempt({ ...where, span }, () => formatTemplate(text.slice(...span), () => value));
    }
  }
}
