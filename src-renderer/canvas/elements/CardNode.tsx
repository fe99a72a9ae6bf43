import { Handle, Position, type Node, type NodeProps } from '@xyflow/react';
import { CircleAlert, Flag, Play, TriangleAlert, Unlink } from 'lucide-react';
import { memo, type MouseEvent, type ReactNode } from 'react';
import type { Problem } from '../../../shared/flow/types.ts';
import { reveal } from '../../app/selection.ts';
import { useRun } from '../../debugger/store.ts';
import { useProblems } from '../../inspector/problems/store.ts';
import { NodeTypeIcon, useText } from '../../ui/index.ts';
import { runStateOf, shortCount, useTimesRun } from '../board/marks.ts';
import type { Card, Exit } from '../board/types.ts';
import { chooseTarget } from '../controls/popups.ts';
import { text } from '../messages.ts';
import { ENTRY_SIDES, SLOT_OFFSET } from '../routing/ports.ts';
import { selectItems } from '../board/selection.ts';

export type CardNodeType = Node<{ card: Card }, 'card'>;

export const ENTRY_POSITIONS = { top: Position.Top, left: Position.Left, right: Position.Right };

const ENTRIES = ENTRY_SIDES.map((side) => (
  <Handle
    key={side}
    id={side}
    type="target"
    position={ENTRY_POSITIONS[side]}
    isConnectable={false}
    isConnectableStart={false}
  />
));

/** In ems, what surely fits a card seen near: its title with its id, and two lines of summary. */
const ROOM = { title: 9, summary: 20 };

/** A generous guess at a text's width, since measuring it would force a layout. */
function fits(words: string, ems: number): true | undefined {
  const narrow = words.match(/[a-ln-vx-z\d _.,:'[\]()-]/g)?.length ?? 0;
  return 0.65 * narrow + 1.1 * (words.length - narrow) <= ems || undefined;
}

function ExitHandle({ card, exit }: { readonly card: Card; readonly exit: Exit }): ReactNode {
  const t = useText();
  const { field, slot, branch, leadsTo } = exit;
  const label = branch ?? (leadsTo === 'node' ? undefined : leadsTo);
  const choose = (event: MouseEvent): void => {
    event.stopPropagation();
    selectItems([card]);
    chooseTarget({ source: card.key, field });
  };
  return (
    <Handle
      id={field}
      type="source"
      position={Position.Bottom}
      className="canvas-exit"
      style={{ left: SLOT_OFFSET[slot], right: -SLOT_OFFSET[slot] }}
      title={t(text.exitHint[leadsTo])}
      data-exit={branch ?? 'next'}
      data-leads-to={leadsTo}
      onClick={choose}
    >
      {leadsTo === 'end' && <Flag aria-hidden />}
      {leadsTo === 'missing' && <Unlink aria-hidden />}
      {label && t(text[label])}
    </Handle>
  );
}

function ProblemBadge({ problems }: { readonly problems: readonly Problem[] }): ReactNode {
  const t = useText();
  const worst = problems.find(({ severity }) => severity === 'error') ?? problems[0];
  if (!worst) return null;
  return (
    <button
      type="button"
      tabIndex={-1}
      className="canvas-tag nodrag"
      data-tag={worst.severity}
      aria-label={t(text.problems(problems.length))}
      title={problems.map(({ message }) => t(message)).join('\n')}
      onClick={(event) => {
        event.stopPropagation();
        reveal(worst);
      }}
    >
      {worst.severity === 'error' ? <CircleAlert aria-hidden /> : <TriangleAlert aria-hidden />}
      {problems.length}
    </button>
  );
}

/** Each card watches only its own share of the run, the checks and the playtest. */
export const CardNode = memo(function CardNode({ data: { card }, selected }: NodeProps<CardNodeType>) {
  const t = useText();
  const { key, name, type, title, id, summary, isStart, exits } = card;
  const problems = useProblems(({ byNode }) => byNode.get(key));
  const state = useRun((run) => runStateOf(run, name));
  const breakpoint = useRun(({ breakpoints }) => breakpoints.has(key));
  const times = useTimesRun('nodes', name);
  return (
    <div
      className="canvas-card"
      role="group"
      aria-label={name}
      data-node={name}
      data-node-type={type}
      data-selected={selected || undefined}
      data-state={state}
      data-unreached={times === 0 || undefined}
    >
      <div className="canvas-card-face" title={`${name}\n${summary}`}>
        <div className="canvas-card-head">
          <NodeTypeIcon type={type} />
          <b data-fits={fits(title + id, ROOM.title)}>{title}</b>
          <span data-first={id === '1' || undefined} className={id.length > 2 ? 'truncate' : undefined}>
            {id}
          </span>
        </div>
        <p data-fits={fits(summary, ROOM.summary)}>{summary}</p>
      </div>
      {isStart && (
        <span className="canvas-tag" data-tag="start">
          <Play aria-hidden />
          {t(text.start)}
        </span>
      )}
      {breakpoint && (
        <span
          className="canvas-breakpoint"
          role="img"
          aria-label={t(text.breakpoint)}
          title={t(text.breakpoint)}
        />
      )}
      <div className="canvas-tags">
        {state && state !== 'active' && (
          <span className="canvas-tag" data-tag={state}>
            {t(text[state])}
          </span>
        )}
        {times !== undefined && (
          <span className="canvas-tag" data-tag={times ? 'count' : 'warning'} title={t(text.ran(times))}>
            {times ? shortCount(times) : t(text.neverRan)}
          </span>
        )}
        {problems && <ProblemBadge problems={problems} />}
      </div>
      {ENTRIES}
      {exits.map((exit) => (
        <ExitHandle key={exit.field} card={card} exit={exit} />
      ))}
    </div>
  );
});
