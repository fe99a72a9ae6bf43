import { addNode, connect } from '../../shared/flow/edit.ts';
import { exitsOf } from '../../shared/flow/node.ts';
import { renameNode } from '../../shared/flow/rename.ts';
import { nodeByKey } from '../../shared/flow/resolve.ts';
import type { Box, Flow, NodeKey, NodeType, Point } from '../../shared/flow/types.ts';
import { edit, useDraft } from '../app/draft.ts';
import { currentLanguage, toastError, translate } from '../ui/index.ts';
import { linkKey } from './board/cards.ts';
import { withPlaces } from './board/places.ts';
import { selectedCard, selectItems } from './board/selection.ts';
import { allItems, itemOf, useBoard } from './board/store.ts';
import type { ExitRef } from './board/types.ts';
import { boundsOf, CARD, centreOf, freeSpot, GAP, PITCH, shifted, type Size } from './geometry.ts';
import { text } from './messages.ts';
import { keepInView, visibleBox } from './view/camera.ts';

export interface Where {
  /** Where its middle should be. Otherwise it goes below the card that it follows, or in the middle of the view. */
  readonly at?: Point;
  /** The exit that is to lead to it. */
  readonly from?: ExitRef;
  /** It leads on to where `from` led. */
  readonly between?: boolean;
}

/** A free place for something new, as near as can be to where it is wanted. */
export function roomFor(size: Size, { at, from }: Where): Box {
  const above = from ? useBoard.getState().cards.get(from.source) : selectedCard();
  const slot = above?.exits.find(({ field }) => field === from?.field)?.slot;
  const aside = slot === 'left' ? -PITCH.x / 2 : slot === 'right' ? PITCH.x / 2 : 0;
  const below = above && shifted(centreOf(above), { x: aside, y: (CARD.height + size.height) / 2 + GAP });
  const middle = at ?? below ?? centreOf(visibleBox());
  const wanted = { ...size, ...shifted(middle, { x: -size.width / 2, y: -size.height / 2 }) };
  const taken = allItems().filter(({ kind }) => kind !== 'group');
  return { ...size, ...freeSpot(wanted, taken) };
}

/** Makes one edit that adds things, then selects and shows them. A refusal, such as the size limit, is told. */
export function addAndShow(add: (flow: Flow) => { flow: Flow; keys: readonly string[] }): void {
  try {
    const { flow, keys } = add(withPlaces(useDraft.getState().flow));
    edit(() => flow);
    const items = keys.flatMap((key) => itemOf(key) ?? []);
    selectItems(items);
    keepInView(boundsOf(items));
  } catch (error) {
    toastError(error);
  }
}

function leadingOn(flow: Flow, key: NodeKey, from: ExitRef): Flow {
  const onward = useBoard.getState().links.get(linkKey(from))?.target;
  const node = nodeByKey(flow, key);
  const exit = node && exitsOf(node)[0];
  return exit && onward ? connect(flow, key, exit.field, onward) : flow;
}

export function addNodeOfType(type: NodeType, where: Where = {}, className?: string): void {
  const { from, between } = where;
  addAndShow((before) => {
    const { flow: added, key } = addNode(before, type, {
      position: roomFor(CARD, where),
      language: currentLanguage(),
      attributes: type === 'Interact' ? new Map([['choices', translate(text.firstChoices)]]) : undefined,
    });
    const flow = renameNode(added, key, { class: className });
    const linked = from ? connect(flow, from.source, from.field, key) : flow;
    return { flow: from && between ? leadingOn(linked, key, from) : linked, keys: [key] };
  });
}
