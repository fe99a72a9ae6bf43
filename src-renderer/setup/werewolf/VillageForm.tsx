import { Plus, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { setFile } from '../../../shared/flow/edit.ts';
import { likelyCalls } from '../../../shared/games/werewolf/calls.ts';
import { callsLine, dealLine } from '../../../shared/games/werewolf/narrate.ts';
import { MAX_PLAYERS, MIN_PLAYERS, roleCounts } from '../../../shared/games/werewolf/roles.ts';
import { LIMITS, readVillage, VillageError, type Village } from '../../../shared/games/werewolf/village.ts';
import { isDict, List, withKey, type Dict, type Value } from '../../../shared/python/value.ts';
import { edit, endGesture, useDraft } from '../../app/draft.ts';
import {
  Button,
  common,
  Dialog,
  EmptyState,
  Field,
  Notice,
  NumberField,
  Select,
  Switch,
  useText,
} from '../../ui/index.ts';
import { messages } from './messages.ts';
import { SeatRow } from './SeatRow.tsx';
import { newVillage, resized, seatsIn, withoutSeat } from './seats.ts';
import './setup.css';

const LANGUAGE_OPTIONS = [
  { value: 'en', label: 'English' },
  { value: 'zh', label: '简体中文' },
  { value: 'ja', label: '日本語' },
];
const SIZES = Array.from({ length: MAX_PLAYERS - MIN_PLAYERS + 1 }, (_, index) =>
  String(MIN_PLAYERS + index),
);

function checked(village: Value): Village | VillageError {
  try {
    return readVillage(village);
  } catch (error) {
    if (error instanceof VillageError) return error;
    throw error;
  }
}

interface FieldsProps {
  readonly village: Dict;
  readonly verdict: Village | VillageError;
  /** Edits that name the same field, one after another, are one undo step. */
  readonly onChange: (village: Dict, field?: string) => void;
}

function Settings({ village, verdict, onChange }: FieldsProps): ReactNode {
  const t = useText();
  const { length } = seatsIn(village);
  const set = (key: string, value: Value): void => onChange(withKey(village, key, value), key);
  const ownWords = village.get('own_words') === true;
  return (
    <div className="village-settings stack">
      <Field label={t(messages.players)} hint={length >= MIN_PLAYERS && t(dealLine(length))}>
        <Select
          value={String(length)}
          options={SIZES.map((value) => ({ value, label: value }))}
          onChange={(count) => onChange(resized(village, Number(count)))}
        />
      </Field>
      <Switch
        label={t(messages.ownWords)}
        checked={ownWords}
        onChange={(on) => onChange(withKey(village, 'own_words', on))}
      />
      {(ownWords || (verdict instanceof VillageError && verdict.field === 'language')) && (
        <Field label={t(messages.language)}>
          <Select
            value={String(village.get('language') ?? 'en')}
            options={LANGUAGE_OPTIONS}
            onChange={(code) => set('language', code)}
          />
        </Field>
      )}
      {(['speeches', 'tries'] as const).map((key) => {
        const { least, most, usual } = LIMITS[key];
        const value = village.get(key) ?? usual;
        return (
          <Field key={key} label={t(messages[key])} hint={t(messages[`${key}Hint`])}>
            <NumberField
              min={least}
              max={most}
              value={typeof value === 'number' ? value : undefined}
              onChange={(count) => set(key, count)}
            />
          </Field>
        );
      })}
    </div>
  );
}

function Seats({ village, verdict, onChange }: FieldsProps): ReactNode {
  const t = useText();
  const seats = seatsIn(village);
  const roles = roleCounts(seats.length).map(([role]) => role);
  const [place, faulty] = verdict instanceof VillageError ? verdict.field.split('.') : [];
  return (
    <div className="village-seats" role="group" aria-label={t(messages.seats)}>
      {seats.map((seat, index) => (
        <SeatRow
          key={index}
          seat={seat}
          index={index}
          roles={roles}
          faulty={place === `seats[${index}]` ? faulty : undefined}
          onChange={(key, value) =>
            onChange(
              withKey(village, 'seats', List.adopt(seats.with(index, withKey(seat, key, value)))),
              `${index}.${key}`,
            )
          }
          onRemove={seats.length > MIN_PLAYERS ? () => onChange(withoutSeat(village, index)) : undefined}
        />
      ))}
      <Button
        icon={Plus}
        disabled={seats.length >= MAX_PLAYERS}
        onClick={() => onChange(resized(village, seats.length + 1))}
      >
        {t(messages.addSeat)}
      </Button>
    </div>
  );
}

/** Edits a village file of the draft, and keeps the keys that it does not know. */
export function VillageForm({
  path,
  onClose,
}: {
  readonly path: string;
  readonly onClose: () => void;
}): ReactNode {
  const t = useText();
  const village = useDraft(({ flow }) => flow.files.get(path));
  const missing = useDraft(({ flow }) => !flow.files.has(path) && !flow.unreadable.has(path));
  const verdict = checked(village ?? null);
  const onChange = (next: Dict, field?: string): void =>
    edit((flow) => setFile(flow, path, next), field && `village:${path}:${field}`);
  const faulty = verdict instanceof VillageError;
  const editable = isDict(village) && !(faulty && verdict.field === 'version');
  const footer = (
    <>
      <div className="grow">
        {village !== undefined && (
          <Notice tone={faulty ? 'danger' : 'neutral'}>
            {t(faulty ? verdict.phrase : callsLine(likelyCalls(verdict)))}
          </Notice>
        )}
      </div>
      <Button variant="primary" onClick={onClose}>
        {t(common.done)}
      </Button>
    </>
  );
  return (
    <Dialog
      title={t(messages.title(path))}
      size="large"
      className="village-dialog"
      footer={footer}
      onClose={onClose}
    >
      {editable ? (
        <div className="village-editor" onBlur={endGesture}>
          <Settings village={village} verdict={verdict} onChange={onChange} />
          <Seats village={village} verdict={verdict} onChange={onChange} />
        </div>
      ) : (
        <EmptyState icon={Users} title={t(messages.unreadable(path))}>
          {missing && <Button onClick={() => onChange(newVillage())}>{t(messages.createVillage)}</Button>}
        </EmptyState>
      )}
    </Dialog>
  );
}
