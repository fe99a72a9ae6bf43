import { Map as MapIcon, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { inputsOf, outputIdOf } from '../../../shared/flow/node.ts';
import { writersOf } from '../../../shared/flow/resolve.ts';
import type { FlowNode } from '../../../shared/flow/types.ts';
import { wire } from '../../../shared/wiring/wire.ts';
import { edit } from '../../app/draft.ts';
import { openSetup, type SetupGame } from '../../app/panels.ts';
import { Button, useText } from '../../ui/index.ts';
import { useNode } from '../context.ts';
import { messages } from './messages.ts';

const SETUPS = {
  escape: { icon: MapIcon, label: messages.editRoom, file: 'room.json' },
  werewolf: { icon: Users, label: messages.editVillage, file: 'village.json' },
};

export interface Setup {
  readonly game: SetupGame;
  readonly path: string;
}

export const ACTION_INPUT = { in: 'attributes', name: 'action_input' } as const;

function gameStartedBy({ type, attributes }: FlowNode): SetupGame | undefined {
  const game = type === 'Game' && attributes.get('action') === 'start' ? attributes.get('game') : undefined;
  return game === 'escape' || game === 'werewolf' ? game : undefined;
}

/** The input that a start node gives its game whole. The file may be missing: the set-up editors offer to make it. */
function ownSetup(node: FlowNode): Setup[] {
  const [game, text] = [gameStartedBy(node), node.attributes.get(ACTION_INPUT.name)];
  const path = typeof text === 'string' ? inputsOf(node).get(text.trim()) : undefined;
  return game && path !== undefined ? [{ game, path }] : [];
}

/** The files that games are started from. */
export function setupsOf(nodes: readonly FlowNode[]): Setup[] {
  return [...new Map(nodes.flatMap(ownSetup).map((setup) => [setup.path, setup])).values()];
}

interface SetupButtonProps {
  readonly setup: Setup | undefined;
  /** Runs before the editor opens. */
  prepare?(): void;
}

export function SetupButton({ setup, prepare }: SetupButtonProps): ReactNode {
  const t = useText();
  if (!setup) return null;
  const { icon, label } = SETUPS[setup.game];
  const open = (): void => {
    prepare?.();
    openSetup(setup.game, setup.path);
  };
  return (
    <Button icon={icon} title={setup.path} onClick={open}>
      {t(label)}
    </Button>
  );
}

/** Leads to the set-up of the game that this node plays. A start node that has none is wired to the usual file. */
export function NodeSetupButton(): ReactNode {
  const { flow, node } = useNode();
  const game = gameStartedBy(node);
  if (!game || node.attributes.get(ACTION_INPUT.name)) {
    return <SetupButton setup={setupsOf([node, ...writersOf(flow, outputIdOf(node))])[0]} />;
  }
  const path = SETUPS[game].file;
  const prepare = (): void =>
    edit((now) => wire(now, node.key, ACTION_INPUT, (nameOf) => nameOf({ kind: 'file', path })));
  return <SetupButton setup={{ game, path }} prepare={prepare} />;
}
