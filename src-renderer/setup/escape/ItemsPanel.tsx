import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { languageOf, type Room, type RoomItem } from '../../../shared/games/escape/room.ts';
import { itemDrawing } from '../../stage/escape/art/items.ts';
import { Button, IconButton, useText } from '../../ui/index.ts';
import { addItem, changeItem, type ChangeRoom } from './edits.ts';
import { ITEM_NAMES, messages } from './messages.ts';
import { NameField } from './NameField.tsx';
import { ArtPicker } from './Swatch.tsx';

export function ItemsPanel({
  room,
  change,
}: {
  readonly room: Room;
  readonly change: ChangeRoom;
}): ReactNode {
  const t = useText();
  const items = room.items ?? [];
  const set = (index: number, fields?: Partial<RoomItem>): void =>
    change((now) => changeItem(now, index, fields));
  return (
    <>
      <p className="field-hint">{t(messages.itemsHint)}</p>
      {items.map((item, index) => (
        <div key={index} className="row" role="group" aria-label={item.name}>
          <ArtPicker
            value={item.art}
            names={ITEM_NAMES}
            drawingOf={itemDrawing}
            onChange={(art) => set(index, { art })}
          />
          <NameField among={items} index={index} onRename={(name) => set(index, { name })} />
          <IconButton icon={Trash2} label={t(messages.remove(item.name))} onClick={() => set(index)} />
        </div>
      ))}
      <Button
        icon={Plus}
        onClick={() => change((now) => addItem(now, { name: ITEM_NAMES.key[languageOf(now)], art: 'key' }))}
      >
        {t(messages.addItem)}
      </Button>
    </>
  );
}
