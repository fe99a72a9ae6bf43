import { closest, distance } from 'fastest-levenshtein';
import { joinPhrases, LANGUAGES, phrase, UserError, verbatim, type Phrase } from '../../phrase.ts';
import { toPlain } from '../../python/plain.ts';
import { isDict, type Value } from '../../python/value.ts';
import { clipped } from './names.ts';
import { EVENT_LIST_NAMES, LAYERS, LIMITS, ROOM_VERSION, type Room } from './room.ts';
import { EMPTY_SYMBOL, TILE_BY_SYMBOL } from './tiles.ts';

/** Checks one field, and gives it in its usual form. */
type Reader = (data: unknown, field: string) => unknown;

export function atField(field: string, message: Phrase): Phrase {
  return field ? joinPhrases([verbatim(`${field}:`), message]) : message;
}

function refuse(field: string, en: string, zh: string, ja: string): never {
  throw new UserError(atField(field, phrase(en, zh, ja)));
}

const text =
  (limit: number): Reader =>
  (data, field) => {
    if (typeof data !== 'string')
      refuse(
        field,
        'Write text in quotes here.',
        '这里应是带引号的文本。',
        '引用符で囲んだ文字列にしてください。',
      );
    if (data.length > limit)
      refuse(
        field,
        `Keep it to ${limit} characters.`,
        `最多 ${limit} 个字符。`,
        `${limit} 文字以内にしてください。`,
      );
    return data;
  };

const whole =
  (least: number, most: number): Reader =>
  (data, field) =>
    Number.isInteger(data) && Number(data) >= least && Number(data) <= most
      ? data
      : refuse(
          field,
          `Write a whole number from ${least} to ${most}.`,
          `应是 ${least} 到 ${most} 的整数。`,
          `${least} から ${most} の整数にしてください。`,
        );

const yesOrNo: Reader = (data, field) =>
  typeof data === 'boolean'
    ? data
    : refuse(field, 'Write true or false.', '应是 true 或 false。', 'true か false にしてください。');

const list =
  (read: Reader, limit: number): Reader =>
  (data, field) => {
    if (!Array.isArray(data))
      refuse(field, 'Write a list, in [ ].', '这里应是 [ ] 列表。', '[ ] で囲んだリストにしてください。');
    if (data.length > limit)
      refuse(field, `Keep it to ${limit} entries.`, `最多 ${limit} 项。`, `${limit} 個以内にしてください。`);
    return data.map((entry, index) => read(entry, `${field}[${index}]`));
  };

/** An unknown key is kept, unless it looks like a slip of the pen or the record is `closed`. */
const record =
  (readers: Record<string, Reader>, required: readonly string[], closed = false): Reader =>
  (data, field) => {
    if (typeof data !== 'object' || data === null || Array.isArray(data))
      refuse(
        field,
        'Write an object, in { }.',
        '这里应是 { } 对象。',
        '{ } で囲んだオブジェクトにしてください。',
      );
    const inside = (key: string): string => (field ? `${field}.` : '') + clipped(key, LIMITS.name);
    const known = Object.keys(readers);
    const entries = Object.entries(data).flatMap(([key, entry]) => {
      const read = known.includes(key) ? readers[key] : undefined;
      if (read) return entry === null ? [] : [[key, read(entry, inside(key))]];
      const typed = clipped(key, LIMITS.name).toLowerCase();
      const meant = closest(typed, known);
      const slip = !(meant in data) && distance(typed, meant) <= meant.length / 3;
      if (!slip && !closed) return [[key, entry]];
      const options = slip ? meant : known.join(', ');
      return refuse(
        inside(key),
        `There is no such field. Use ${slip ? '' : 'one of '}${options}.`,
        `没有这个字段。请使用 ${options}。`,
        `そのフィールドはありません。${options} を使ってください。`,
      );
    });
    const result: Record<string, unknown> = Object.fromEntries(entries);
    const missing = required.find((key) => result[key] === undefined);
    if (missing)
      refuse(
        inside(missing),
        'This is missing. Add it.',
        '缺少此项，请添加。',
        'ありません。追加してください。',
      );
    return result;
  };

const row: Reader = (data, field) => {
  const symbols = text(LIMITS.side)(data, field) as string;
  const odd = Array.from(symbols).find((symbol) => symbol !== EMPTY_SYMBOL && !TILE_BY_SYMBOL.has(symbol));
  if (odd === undefined) return symbols;
  const [quoted, known] = [JSON.stringify(odd), [...TILE_BY_SYMBOL.keys()].join(' ')];
  return refuse(
    field,
    `${quoted} is no tile. Use a space or one of ${known}`,
    `${quoted} 不是图块。请使用空格或 ${known}`,
    `${quoted} というタイルはありません。空白か次の記号を使ってください: ${known}`,
  );
};

const language: Reader = (data, field) =>
  LANGUAGES.find((known) => known === data) ??
  refuse(
    field,
    'Write "en", "ja" or "zh".',
    '应是 "en"、"ja" 或 "zh"。',
    '"en"、"ja"、"zh" のどれかにしてください。',
  );

const name = text(LIMITS.name);
const prose = text(LIMITS.text);
const names: Reader = (data, field) =>
  list(name, LIMITS.items)(typeof data === 'string' ? [data] : data, field);
const code: Reader = (data, field) => name(Number.isSafeInteger(data) ? String(data) : data, field);
const cell = { x: whole(0, LIMITS.side - 1), y: whole(0, LIMITS.side - 1) };

const event = record(
  {
    object: name,
    text: prose,
    ...Object.fromEntries(EVENT_LIST_NAMES.map((key) => [key, names])),
    once: yesOrNo,
    escape: yesOrNo,
    code,
    ask: prose,
    note: prose,
  },
  ['object', 'text'],
  true,
);

const room = record(
  {
    version: whole(1, ROOM_VERSION),
    title: name,
    language,
    intro: prose,
    turn_limit: whole(1, LIMITS.turns),
    start: record(cell, ['x', 'y']),
    layers: record(Object.fromEntries(LAYERS.map((layer) => [layer, list(row, LIMITS.side)])), ['A'], true),
    objects: list(
      record({ name, ...cell, art: name, hidden: yesOrNo, walkable: yesOrNo }, ['name', 'x', 'y']),
      LIMITS.objects,
    ),
    items: list(record({ name, art: name }, ['name']), LIMITS.items),
    events: list(event, LIMITS.events),
  },
  ['layers', 'start', 'objects', 'events'],
);

/** Checks only the shape, so that the editor can open a room whose names don't yet fit together. */
export function readRoomShape(value: Value): Room {
  const version = isDict(value) ? value.get('version') : undefined;
  if (typeof version === 'number' && version > ROOM_VERSION)
    refuse(
      'version',
      `This room has format ${version}, and this Playgraph reads up to ${ROOM_VERSION}. Update Playgraph.`,
      `此房间的格式版本是 ${version}，当前 Playgraph 只支持到 ${ROOM_VERSION}。请更新 Playgraph。`,
      `この部屋の形式は ${version} ですが、この Playgraph は ${ROOM_VERSION} までしか読めません。更新してください。`,
    );
  return room(toPlain(value), '') as Room;
}
