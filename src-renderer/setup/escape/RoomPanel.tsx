import type { ReactNode } from 'react';
import {
  languageOf,
  LIMITS,
  sizeOf,
  turnLimitOf,
  type Cell,
  type Room,
} from '../../../shared/games/escape/room.ts';
import type { Language } from '../../../shared/phrase.ts';
import { Field, NumberField, Select, TextArea, TextField, useText, type Option } from '../../ui/index.ts';
import { resize, type ChangeRoom } from './edits.ts';
import { messages } from './messages.ts';

const LANGUAGE_OPTIONS: readonly Option<Language>[] = [
  { value: 'en', label: 'English' },
  { value: 'ja', label: '日本語' },
  { value: 'zh', label: '简体中文' },
];

export function RoomPanel({ room, change }: { readonly room: Room; readonly change: ChangeRoom }): ReactNode {
  const t = useText();
  const { width, height } = sizeOf(room);
  const set =
    <Key extends keyof Room>(key: Key) =>
    (value: Room[Key]) =>
      change((now) => ({ ...now, [key]: value }), `room ${key}`);
  // Committed, not live: on the way to typing 12, a width of 1 would crop the map.
  const side = (axis: keyof Cell, size: number): ReactNode => (
    <TextField
      inputMode="numeric"
      value={String(size)}
      onCommit={(text) =>
        change((now) => resize(now, axis, Number.parseInt(text.normalize('NFKC'), 10) || size))
      }
    />
  );
  return (
    <>
      <Field label={t(messages.title)}>
        <TextField maxLength={LIMITS.name} value={room.title ?? ''} onChange={set('title')} />
      </Field>
      <Field label={t(messages.intro)}>
        <TextArea rows={3} maxLength={LIMITS.text} value={room.intro ?? ''} onChange={set('intro')} />
      </Field>
      <Field label={t(messages.language)} hint={t(messages.languageHint)}>
        <Select value={languageOf(room)} options={LANGUAGE_OPTIONS} onChange={set('language')} />
      </Field>
      <div className="row">
        <Field className="grow" label={t(messages.width)}>
          {side('x', width)}
        </Field>
        <Field className="grow" label={t(messages.height)}>
          {side('y', height)}
        </Field>
        <Field className="grow" label={t(messages.turnLimit)}>
          <NumberField min={1} max={LIMITS.turns} value={turnLimitOf(room)} onChange={set('turn_limit')} />
        </Field>
      </div>
    </>
  );
}
