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
      `The placeholder {${name}} is unbound: prompt_input has no "${name}".`,
      `占位符 {${name}} 没有绑定：prompt_input 中没有“${name}”。`,
      `プレースホルダー {${name}} に値がありません。prompt_input に「${name}」がありません。`,
    ),
    nearMatch(name, bound),
    phrase(
      'Add it there, or double the braces to keep them as text.',
      '请添加它，或把花括号写两次以保留为正文。',
      '追加するか、本文として残すなら波かっこを二重にしてください。',
    ),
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
