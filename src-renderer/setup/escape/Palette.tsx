import { Eraser, MousePointer2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { LAYERS, type Layer } from '../../../shared/games/escape/room.ts';
import { EMPTY_SYMBOL, TILES } from '../../../shared/games/escape/tiles.ts';
import { CHARACTER_ICON } from '../../stage/escape/art/Character.tsx';
import { OBJECT_ART, type ObjectArt } from '../../stage/escape/art/objects.ts';
import { ALONE, TILE_ART } from '../../stage/escape/art/tiles.ts';
import { Tabs, useText } from '../../ui/index.ts';
import { LAYER_NAMES, messages, OBJECT_NAMES, TILE_NAMES } from './messages.ts';
import { Swatch } from './Swatch.tsx';

export type Tool =
  | { readonly kind: 'select' | 'start' }
  | { readonly kind: 'tile'; readonly symbol: string }
  | { readonly kind: 'object'; readonly art: ObjectArt };

export const SELECT: Tool = { kind: 'select' };

export interface PaletteProps {
  readonly tool: Tool;
  readonly onTool: (tool: Tool) => void;
  readonly layer: Layer;
  readonly onLayer: (layer: Layer) => void;
}

export function Palette({ tool, onTool, layer, onLayer }: PaletteProps): ReactNode {
  const t = useText();
  const paints = (symbol: string): boolean => tool.kind === 'tile' && tool.symbol === symbol;
  return (
    <div className="room-palette" role="group" aria-label={t(messages.tools)}>
      <div className="room-swatches">
        <Swatch
          label={t(messages.select)}
          aria-pressed={tool.kind === 'select'}
          onClick={() => onTool(SELECT)}
        >
          <MousePointer2 size={18} aria-hidden />
        </Swatch>
        <Swatch
          label={t(messages.start)}
          drawing={CHARACTER_ICON}
          tall
          aria-pressed={tool.kind === 'start'}
          onClick={() => onTool({ kind: 'start' })}
        />
        <Swatch
          label={t(messages.erase)}
          aria-pressed={paints(EMPTY_SYMBOL)}
          onClick={() => onTool({ kind: 'tile', symbol: EMPTY_SYMBOL })}
        >
          <Eraser size={18} aria-hidden />
        </Swatch>
      </div>

      <h3>{t(messages.tiles)}</h3>
      <div className="room-swatches">
        {TILES.map(({ name, symbol, layer: usual }) => (
          <Swatch
            key={name}
            label={t(TILE_NAMES[name])}
            drawing={TILE_ART[name](ALONE)}
            tall={name === 'pillar'}
            data-dark={usual === 'D'}
            aria-pressed={paints(symbol)}
            onClick={() => {
              onTool({ kind: 'tile', symbol });
              onLayer(usual);
            }}
          />
        ))}
      </div>
      <Tabs
        label={t(messages.layer)}
        variant="segmented"
        tabs={LAYERS.map((id) => ({ id, label: id }))}
        value={layer}
        onChange={onLayer}
      />
      <p className="field-hint">{t(LAYER_NAMES[layer])}</p>

      <h3>{t(messages.placeObject)}</h3>
      <div className="room-swatches">
        {(Object.keys(OBJECT_ART) as ObjectArt[]).map((art) => (
          <Swatch
            key={art}
            label={t(OBJECT_NAMES[art])}
            drawing={OBJECT_ART[art]}
            tall
            aria-pressed={tool.kind === 'object' && tool.art === art}
            onClick={() => onTool({ kind: 'object', art })}
          />
        ))}
      </div>
    </div>
  );
}
