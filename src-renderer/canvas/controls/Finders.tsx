import { Flag, Frame, StickyNote } from 'lucide-react';
import type { ReactNode } from 'react';
import { classFault } from '../../../shared/flow/paths.ts';
import type { Point } from '../../../shared/flow/types.ts';
import { NODE_KINDS, NODE_TYPES } from '../../../shared/nodes/index.ts';
import { useDraft } from '../../app/draft.ts';
import { reveal } from '../../app/selection.ts';
import { Badge, NodeTypeIcon, useText } from '../../ui/index.ts';
import { leadTo } from '../actions/edit.ts';
import { addNote } from '../actions/notes.ts';
import { addNodeOfType, type Where } from '../add.ts';
import { linkKey } from '../board/cards.ts';
import { selectItems } from '../board/selection.ts';
import { allItems, useBoard } from '../board/store.ts';
import type { Item } from '../board/types.ts';
import { text } from '../messages.ts';
import { bringNear } from '../view/camera.ts';
import { Finder, type Finding } from './Finder.tsx';
import { patternFor, searchBoard, type Match } from './search.ts';

function iconOf(item: Item): ReactNode {
  if (item.kind === 'card') return <NodeTypeIcon type={item.type} />;
  return item.kind === 'note' ? <StickyNote size={16} aria-hidden /> : <Frame size={16} aria-hidden />;
}

export function Chooser({ anchor, where }: { readonly anchor: Point; readonly where: Where }): ReactNode {
  const t = useText();
  const { cards, links } = useBoard();
  const from = where.between ? undefined : where.from;

  const find = (query: string): Finding[] => {
    const pattern = patternFor(query);
    const types = NODE_TYPES.map((type) => ({
      key: type,
      icon: <NodeTypeIcon type={type} />,
      title: from ? t(text.newNode(type)) : type,
      detail: t(NODE_KINDS[type].summary),
      badge: NODE_KINDS[type].addition && <Badge title={t(text.addition)}>Playgraph</Badge>,
      choose: () => addNodeOfType(type, where),
    }));
    const name = query.trim();
    const named = (name === '' || classFault(name) ? [] : types).map((finding) => ({
      ...finding,
      key: `named ${finding.key}`,
      title: t(text.newNamed(finding.key, name)),
      choose: () => addNodeOfType(finding.key, where, name),
    }));
    const offering = (findings: readonly (Finding & { title: string })[]): Finding[] => [
      ...findings.filter(({ title }) => pattern.test(title)),
      ...named,
    ];
    const note = {
      key: 'note',
      icon: <StickyNote size={16} aria-hidden />,
      title: t(text.note),
      choose: () => addNote(where.at),
    };
    if (!from) return offering([...types, ...(where.between ? [] : [note])]);
    const end = {
      key: 'end',
      icon: <Flag size={16} aria-hidden />,
      title: t(text.endHere),
      choose: () => leadTo(from, null),
    };
    const existing = [...cards.values()].map((card) => ({
      key: `card ${card.key}`,
      icon: iconOf(card),
      title: card.name,
      choose: () => leadTo(from, card.key),
    }));
    return offering([...types, ...(links.has(linkKey(from)) ? [end] : []), ...existing]);
  };
  return (
    <Finder
      anchor={anchor}
      label={t(from ? text.leadTo : text.addNode)}
      placeholder={t(from ? text.leadToHint : text.addNode)}
      find={find}
    />
  );
}

const CONTEXT = { before: 20, after: 80 };

function excerptOf({ item, text: whole, span }: Match): ReactNode {
  if (whole === undefined || !span) return item.kind === 'card' && item.summary;
  const [from, to] = span;
  return (
    <>
      {from > CONTEXT.before && '…'}
      {whole.slice(Math.max(0, from - CONTEXT.before), from)}
      {to > from && <mark>{whole.slice(from, to)}</mark>}
      {whole.slice(to, to + CONTEXT.after)}
    </>
  );
}

export function Search({ anchor }: { readonly anchor: Point }): ReactNode {
  const t = useText();
  const find = (query: string): Finding[] =>
    searchBoard(useDraft.getState().flow, allItems(), query).map((match) => {
      const { item, field, span } = match;
      return {
        key: item.key,
        icon: iconOf(item),
        title: item.kind === 'card' ? item.name : t(text[item.kind]),
        detail: excerptOf(match),
        choose: () => {
          if (item.kind === 'card') return reveal({ nodeKey: item.key, field, span });
          selectItems([item]);
          bringNear(item);
        },
      };
    });
  return (
    <Finder anchor={anchor} label={t(text.search)} placeholder={t(text.searchHint)} centred find={find} />
  );
}
