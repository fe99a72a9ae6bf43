import type { Problem } from '../../../shared/flow/types.ts';
import type { Phrase } from '../../../shared/phrase.ts';
import { messages as forms } from '../forms/messages.ts';
import { exitNames, messages as sections } from '../sections/messages.ts';

/** Fields as the inspector labels them. */
const LABELS = new Map<string, Phrase>([
  ...Object.entries(exitNames),
  ['class', sections.class],
  ['id', sections.id],
  ['input', sections.inputs],
  ['output', sections.keeps],
  ['show', sections.playerSees],
  ['prompt', sections.prompt],
  ['prompt.system_template', sections.system],
  ['prompt.human_template', sections.human],
  ['prompt_input', sections.promptValues],
  ['judgement_input', sections.namedValues],
  ['data_input', sections.namedValues],
  ['value', forms.value],
  ['initial', forms.initial],
  ['choices', forms.choices],
  ['question', forms.question],
  ['label', forms.buttons],
  ['rehearsal', forms.rehearsal],
  ['fallback', forms.fallback],
]);

/** Where a problem is, in the words of the form that it leads to. */
export function placeOf({ node, field, file, line }: Partial<Problem>, t: (text: Phrase) => string): string {
  const where = node ?? (line === undefined ? file : `${file}:${line}`);
  if (node === undefined || field === undefined) return [where, field].filter(Boolean).join(' › ');
  const [outer = '', ...inner] = LABELS.has(field) ? [field] : field.split('.');
  const label = outer === 'value' && node.startsWith('Judgement/') ? forms.condition : LABELS.get(outer);
  return [where, label ? t(label) : outer, inner.join('.')].filter(Boolean).join(' › ');
}
