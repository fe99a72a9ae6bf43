import { useViewportStore } from '@xyflow/react';
import { AlignStartVertical, Sparkle } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import type { NodeType } from '../../../shared/flow/types.ts';
import { NODE_KINDS, NODE_TYPES } from '../../../shared/nodes/index.ts';
import { isEnabled } from '../../app/commands.ts';
import { Button, IconButton, Menu, NodeTypeIcon, useText } from '../../ui/index.ts';
import { addNodeOfType } from '../add.ts';
import { aligning, layingOut } from '../commands/arranging.ts';
import { keyHintOf, menuItemOf, type CanvasCommand } from '../commands/command.ts';
import { building } from '../commands/editing.ts';
import { looking } from '../commands/looking.ts';
import { text } from '../messages.ts';
import { focusCanvas } from '../view/camera.ts';
import { NODE_TYPE_DATA } from '../view/pointer.ts';
import { Minimap } from './Minimap.tsx';

function PaletteButton({ type }: { readonly type: NodeType }): ReactNode {
  const t = useText();
  const { summary, addition } = NODE_KINDS[type];
  return (
    <Button
      variant="ghost"
      className="canvas-palette-button"
      aria-label={t(text.addType(type))}
      title={[type, t(summary), ...(addition ? [t(text.addition)] : [])].join('\n')}
      draggable
      onDragStart={({ dataTransfer }) => dataTransfer.setData(NODE_TYPE_DATA, type)}
      onClick={({ detail: clicks }) => {
        // The second click of a double-click must not add a second node.
        if (clicks < 2) addNodeOfType(type);
        focusCanvas();
      }}
    >
      <NodeTypeIcon type={type} />
      <span>{type}</span>
      {addition && <Sparkle className="canvas-addition" aria-hidden />}
    </Button>
  );
}

function CommandButton({ command }: { readonly command: CanvasCommand }): ReactNode {
  const label = useText()(command.title);
  const key = keyHintOf(command);
  return (
    <IconButton
      icon={command.icon!}
      label={label}
      title={key ? `${label} (${key})` : label}
      onClick={() => isEnabled(command) && command.run()}
    />
  );
}

/** Its entries are made when it opens, since they depend on the selection. */
function ArrangeMenu(): ReactNode {
  const label = useText()(text.arrange);
  const [anchor, setAnchor] = useState<Element>();
  return (
    <>
      <IconButton
        icon={AlignStartVertical}
        label={label}
        aria-haspopup="menu"
        aria-expanded={anchor !== undefined}
        onClick={({ currentTarget }) => setAnchor(anchor ? undefined : currentTarget)}
      />
      {anchor && (
        <Menu
          anchor={anchor}
          label={label}
          placement="bottom-end"
          items={[
            menuItemOf(building.group),
            'separator',
            ...Object.values(aligning).map((command) => menuItemOf(command)),
          ]}
          onClose={() => setAnchor(undefined)}
        />
      )}
    </>
  );
}

function ZoomLevel(): ReactNode {
  const t = useText();
  const percent = useViewportStore(({ transform }) => Math.ceil(transform[2] * 100 - 0.5) || 1);
  return (
    <Button
      variant="ghost"
      className="canvas-zoom"
      title={t(looking.actualSize.title)}
      onClick={looking.actualSize.run}
    >
      {percent}%
    </Button>
  );
}

export const Toolbars = memo(function Toolbars() {
  const t = useText();
  return (
    <>
      <div className="canvas-bar canvas-palette" role="group" aria-label={t(text.addNode)}>
        {NODE_TYPES.map((type) => (
          <PaletteButton key={type} type={type} />
        ))}
        <CommandButton command={building.addNote} />
      </div>
      <div className="canvas-bar canvas-tools">
        <CommandButton command={looking.search} />
        <CommandButton command={layingOut.tidy} />
        <ArrangeMenu />
      </div>
      <div className="canvas-bar canvas-view">
        <CommandButton command={looking.zoomOut} />
        <ZoomLevel />
        <CommandButton command={looking.zoomIn} />
        <CommandButton command={looking.fit} />
        <CommandButton command={looking.minimap} />
      </div>
      <Minimap />
    </>
  );
});
