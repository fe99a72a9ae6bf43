import { LANGUAGES, phrase, UserError, type Language, type Phrase } from '../../phrase.ts';
import { isDict, isList, type Dict, type Value } from '../../python/value.ts';
import { deckFor, MAX_PLAYERS, MIN_PLAYERS, ROLES, type Role } from './roles.ts';

export const VILLAGE_VERSION = 1;
export const PLAYERS = ['person', 'model', 'bot'] as const;
export type Player = (typeof PLAYERS)[number];

export const MAX_NAME = 24;
export const MAX_PERSONA = 400;
export const FACE_COUNT = 18;
export const LIMITS = {
  tries: { least: 1, most: 10, usual: 3 },
  speeches: { least: 1, most: 100, usual: 4 },
} as const;

export interface Seat {
  readonly name: string;
  readonly player: Player;
  readonly persona: string;
  /** Which portrait the stage draws, from 1. */
  readonly face: number;
  /** The role that the seat asks for; null for a random one. */
  readonly role: Role | null;
}

/** `village.json`. The first seat is Agent[01]. */
export interface Village {
  readonly seats: readonly Seat[];
  readonly ownWords: boolean;
  /** The language of the models' own words. */
  readonly language: Language;
  /** How many illegal moves a turn may take before the default move. */
  readonly tries: number;
  /** How often a model seat may speak in a day, and again how often it may whisper. */
  readonly speeches: number;
}

/** A fault in a village, with the field that holds it, such as `seats[2].name`. */
export class VillageError extends UserError {
  constructor(
    readonly field: string,
    readonly reason: Phrase,
  ) {
    super(
      phrase(
        `The village's "${field}" ${reason.en}`,
        `村庄的“${field}”${reason.zh}`,
        `村の「${field}」${reason.ja}`,
      ),
    );
  }
}

function option<Option extends string>(value: Value, field: string, options: readonly Option[]): Option {
  const word = typeof value === 'string' ? value.trim().toLowerCase() : undefined;
  const found = options.find((known) => known.toLowerCase() === word);
  if (found) return found;
  const list = options.join(', ');
  throw new VillageError(
    field,
    phrase(`must be one of ${list}.`, `必须是 ${list} 之一。`, `は ${list} のいずれかにしてください。`),
  );
}

function whole(value: Value, field: string, least: number, most: number): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  throw new VillageError(
    field,
    phrase(
      `must be a whole number from ${least} to ${most}.`,
      `必须是 ${least} 到 ${most} 的整数。`,
      `は ${least} から ${most} の整数にしてください。`,
    ),
  );
}

/** Text on one line with no control codes, so that it cannot pass for another line of a prompt or a log. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\s]+/gu, ' ').trim();
}

function line(value: Value, field: string, least: number, most: number): string {
  const text = typeof value === 'string' ? oneLine(value) : undefined;
  if (text !== undefined && text.length >= least && text.length <= most) return text;
  throw new VillageError(
    field,
    phrase(
      `must be text of ${least} to ${most} characters.`,
      `必须是 ${least} 到 ${most} 个字符的文本。`,
      `は ${least}〜${most} 文字のテキストにしてください。`,
    ),
  );
}

function object(value: Value, field: string, example: string): Dict {
  if (isDict(value)) return value;
  throw new VillageError(
    field,
    phrase(
      `must be an object such as ${example}.`,
      `必须是形如 ${example} 的对象。`,
      `は ${example} の形にしてください。`,
    ),
  );
}

function readSeat(value: Value, index: number): Seat {
  const at = `seats[${index}]`;
  const seat = object(value, at, '{"name": "Ada", "player": "bot"}');
  const role = seat.get('role') ?? null;
  return {
    name: line(seat.get('name') ?? null, `${at}.name`, 1, MAX_NAME),
    player: option(seat.get('player') ?? null, `${at}.player`, PLAYERS),
    persona: line(seat.get('persona') ?? '', `${at}.persona`, 0, MAX_PERSONA),
    face: whole(seat.get('face') ?? index + 1, `${at}.face`, 1, FACE_COUNT),
    role: role === null ? null : option(role, `${at}.role`, ROLES),
  };
}

function checkSeats(seats: readonly Seat[]): void {
  const deck = deckFor(seats.length);
  seats.forEach(({ name, role }, index) => {
    if (seats.slice(0, index).some((other) => other.name.toLowerCase() === name.toLowerCase())) {
      throw new VillageError(
        `seats[${index}].name`,
        phrase(
          `repeats ${name}. Give each seat its own name.`,
          `与 ${name} 重复。请给每个座位不同的名字。`,
          `は ${name} と重複しています。席ごとに別の名前にしてください。`,
        ),
      );
    }
    if (!role) return;
    if (!deck.includes(role)) {
      throw new VillageError(
        `seats[${index}].role`,
        phrase(
          `asks for ${role}, but a village of ${seats.length} has none left to deal. Choose another role, or none.`,
          `指定了 ${role}，但 ${seats.length} 人的村庄已没有该身份可分配。请改选或不指定。`,
          `は ${role} ですが、${seats.length} 人の村にはもう残っていません。別の役職にするか、指定を外してください。`,
        ),
      );
    }
    deck.splice(deck.indexOf(role), 1);
  });
}

/** Throws a `VillageError` for the first fault. */
export function readVillage(value: Value): Village {
  const village = object(value, 'village.json', '{"version": 1, "seats": […]}');
  const version = village.get('version') ?? VILLAGE_VERSION;
  if (version !== VILLAGE_VERSION) {
    throw new VillageError(
      'version',
      phrase(
        `is not ${VILLAGE_VERSION}. If a newer Playgraph wrote this village, update Playgraph to open it.`,
        `不是 ${VILLAGE_VERSION}。如果它由更新的 Playgraph 写入，请先升级。`,
        `が ${VILLAGE_VERSION} ではありません。新しい Playgraph で作られた村なら、更新してから開いてください。`,
      ),
    );
  }
  const listed = village.get('seats');
  if (!isList(listed) || listed.length < MIN_PLAYERS || listed.length > MAX_PLAYERS) {
    throw new VillageError(
      'seats',
      phrase(
        `must be a list of ${MIN_PLAYERS} to ${MAX_PLAYERS} seats.`,
        `必须是包含 ${MIN_PLAYERS} 到 ${MAX_PLAYERS} 个座位的列表。`,
        `は ${MIN_PLAYERS}〜${MAX_PLAYERS} 席のリストにしてください。`,
      ),
    );
  }
  const seats = listed.toArray().map(readSeat);
  checkSeats(seats);
  const ownWords = village.get('own_words') ?? false;
  if (typeof ownWords !== 'boolean') {
    throw new VillageError(
      'own_words',
      phrase('must be true or false.', '必须是 true 或 false。', 'は true か false にしてください。'),
    );
  }
  const limit = (name: keyof typeof LIMITS): number =>
    whole(village.get(name) ?? LIMITS[name].usual, name, LIMITS[name].least, LIMITS[name].most);
  const language = option(village.get('language') ?? 'en', 'language', LANGUAGES);
  return { seats, ownWords, language, tries: limit('tries'), speeches: limit('speeches') };
}
