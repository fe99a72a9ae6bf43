import { Map as MapIcon, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { outputIdOf } from '../../../shared/flow/node.ts';
import { writersOf } from '../../../shared/flow/resolve.ts';
import type { Flow, FlowNode } from '../../../shared/flow/types.ts';
import { readOperand } from '../../../shared/wiring/read.ts';
import { sourcesAt } from '../../../shared/wiring/wire.ts';
import { openSetup, type SetupGame } from '../../app/panels.ts';
import { Button, useText } from '../../ui/index.ts';
import { messages } from './messages.ts';

const SETUPS = {
  escape: { icon: MapIcon, label: messages.editRoom },
  werewolf: { icon: Users, label: messages.editVillage },
};

export interface Setup {
  readonly game: SetupGame;
  readonly path: string;
}

function ownSetup(flow: Flow, node: FlowNode): Setup[] {
  const [game, action, text] = ['game', 'action', 'action_input'].map((name) => node.attributes.get(name));
  if (node.type !== 'Game' || action !== 'start' || typeof text !== 'string') return [];
  const operand = readOperand(text, sourcesAt(flow, node, { in: 'attributes', name: 'action_input' }));
  const source = operand?.kind === 'pick' && operand.path.length === 0 ? operand.source : undefined;
  return (game === 'escape' || game === 'werewolf') && source?.kind === 'file'
    ? [{ game, path: source.path }]
    : [];
}

/** The files that games are started from. */
export function setupsOf(flow: Flow, nodes = flow.nodes): Setup[] {
  const setups = nodes.flatMap((node) => ownSetup(flow, node));
  return [...new Map(setups.map((setup) => [setup.path, setup])).values()];
}

/** The file that starts the game which this node plays. */
export function setupFor(flow: Flow, node: FlowNode): Setup | undefined {
  return setupsOf(flow, [node])[0] ?? setupsOf(flow, writersOf(flow, outputIdOf(node)))[0];
}

export function SetupButton({ setup }: { readonly setup: Setup | undefined }): ReactNode {
  const t = useText();
  if (!setup) return null;
  const { icon, label } = SETUPS[setup.game];
  return (
    <Button icon={icon} title={setup.path} onClick={() => openSetup(setup.game, setup.path)}>
      {t(label)}
    </Button>
  );
}
