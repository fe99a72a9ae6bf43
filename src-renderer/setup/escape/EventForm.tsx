import { ArrowDown, ArrowUp, Plus, Trash2, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  EVENT_LISTS,
  LIMITS,
  type EventList,
  type Room,
  type RoomEvent,
} from '../../../shared/games/escape/room.ts';
import {
  Checkbox,
  Field,
  IconButton,
  MenuButton,
  TextArea,
  TextField,
  useText,
  type MenuItem,
} from '../../ui/index.ts';
import { addToList, changeEvent, namesOfKind, swapEvents, type ChangeRoom } from './edits.ts';
import { LIST_NAMES, messages } from './messages.ts';
import { NameList } from './NameList.tsx';

const CONDITIONS: readonly EventList[] = ['needs', 'lacks', 'if', 'unless'];
const EFFECTS: readonly EventList[] = ['give', 'take', 'set', 'clear', 'show', 'hide'];
const FIRST_CODE = '1234';

export interface EventFormProps {
  readonly room: Room;
  readonly change: ChangeRoom;
  /** The indexes of the object's events, and this one's place among them. */
  readonly siblings: readonly number[];
  readonly place: number;
}

export function EventForm({ room, change, siblings, place }: EventFormProps): ReactNode {
  const t = useText();
  const index = siblings[place]!;
  const event = room.events[index]!;
  // Lists that were asked for and are still empty, which the file has no need to know of.
  const [begun, setBegun] = useState<readonly EventList[]>([]);
  const isShown = (list: EventList): boolean => Boolean(event[list]?.length) || begun.includes(list);
  const set = (fields: Partial<RoomEvent>): void => change((now) => changeEvent(now, index, fields));
  const typeInto = (field: 'text' | 'code' | 'ask') => (text: string) =>
    change((now) => changeEvent(now, index, { [field]: text }), `room event ${index} ${field}`);

  const rows = (lists: readonly EventList[]): ReactNode =>
    lists.filter(isShown).map((list) => (
      <NameList
        key={list}
        label={t(LIST_NAMES[list])}
        names={event[list] ?? []}
        known={namesOfKind(room, EVENT_LISTS[list])}
        open={EVENT_LISTS[list] !== 'object'}
        onAdd={(name) => {
          setBegun(begun.filter((each) => each !== list));
          change((now) => addToList(now, index, list, name));
        }}
        onRemove={(name) => {
          const left = event[list]?.filter((each) => each !== name);
          set({ [list]: left?.length ? left : undefined });
        }}
      />
    ));
  const offers = (lists: readonly EventList[]): MenuItem[] =>
    lists.map((list) => ({
      label: t(LIST_NAMES[list]),
      disabled: isShown(list),
      run: () => setBegun([...begun, list]),
    }));
  const lockOffer = {
    label: t(messages.lock),
    disabled: event.code !== undefined,
    run: () => set({ code: FIRST_CODE }),
  };
  const swapWith = (other: number | undefined): object => ({
    size: 'small',
    disabled: other === undefined,
    onClick: () => change((now) => swapEvents(now, index, other!)),
  });

  const title = t(messages.event(place + 1));
  return (
    <div className="room-event" role="group" aria-label={title}>
      <div className="room-event-head">
        <h4 className="grow">{title}</h4>
        <IconButton icon={ArrowUp} label={t(messages.earlier)} {...swapWith(siblings[place - 1])} />
        <IconButton icon={ArrowDown} label={t(messages.later)} {...swapWith(siblings[place + 1])} />
        <IconButton
          size="small"
          icon={Trash2}
          label={t(messages.remove(title))}
          onClick={() => change((now) => changeEvent(now, index))}
        />
      </div>
      {rows(CONDITIONS)}
      {event.code !== undefined && (
        <>
          <div className="room-rule">
            <span className="muted">{t(messages.lock)}</span>
            <div className="row">
              <TextField
                monospace
                aria-label={t(messages.lock)}
                maxLength={LIMITS.name}
                value={event.code}
                onChange={typeInto('code')}
              />
              <IconButton
                size="small"
                icon={X}
                label={t(messages.remove(t(messages.lock)))}
                onClick={() => set({ code: undefined, ask: undefined })}
              />
            </div>
          </div>
          <Field label={t(messages.ask)}>
            <TextArea rows={1} maxLength={LIMITS.text} value={event.ask ?? ''} onChange={typeInto('ask')} />
          </Field>
        </>
      )}
      <Field label={t(event.code === undefined ? messages.message : messages.opened)}>
        <TextArea maxLength={LIMITS.text} value={event.text} onChange={typeInto('text')} />
      </Field>
      {rows(EFFECTS)}
      <div className="room-chips">
        <MenuButton
          size="small"
          icon={Plus}
          label={t(messages.condition)}
          items={[...offers(CONDITIONS), lockOffer]}
        >
          {t(messages.condition)}
        </MenuButton>
        <MenuButton size="small" icon={Plus} label={t(messages.effect)} items={offers(EFFECTS)}>
          {t(messages.effect)}
        </MenuButton>
      </div>
      <div className="room-checks">
        <Checkbox
          label={t(messages.once)}
          checked={event.once ?? false}
          onChange={(on) => set({ once: on || undefined })}
        />
        <Checkbox
          label={t(messages.escape)}
          checked={event.escape ?? false}
          onChange={(on) => set({ escape: on || undefined })}
        />
      </div>
    </div>
  );
}
