import { FileText } from 'lucide-react';
import type { ReactElement } from 'react';
import { splitOutputId, typeNamed } from '../../../shared/flow/node.ts';
import { APPENDED_KEY } from '../../../shared/runtime/snapshot.ts';
import type { Pick, Source } from '../../../shared/wiring/model.ts';
import { sourceName } from '../../../shared/wiring/names.ts';
import { NodeTypeIcon, translate } from '../../ui/index.ts';
import { messages, takeWords } from './messages.ts';

export function SourceIcon({ source }: { readonly source: Source }): ReactElement {
  const type = source.kind === 'output' ? typeNamed(splitOutputId(source.id).type) : undefined;
  return type ? <NodeTypeIcon type={type} size={14} /> : <FileText size={14} className="muted" aria-hidden />;
}

/** A picked value in words, such as `event › last 4 › mood`. */
export function describePick({ source, path, entries }: Pick): string {
  const parts = [sourceName(source), ...path.filter((step) => step !== APPENDED_KEY)];
  if (entries) {
    const { take, count, where, field } = entries;
    const taken = translate(take === 'recent' ? messages.lastCount(count) : takeWords[take]);
    const filtered = where.flatMap((filter) => filter.field.at(-1) ?? '…').join(', ');
    parts.push(
      filtered ? `${taken} (${translate(messages.by(filtered))})` : taken,
      ...(take === 'count' ? [] : field),
    );
  }
  return parts.join(' › ');
}
