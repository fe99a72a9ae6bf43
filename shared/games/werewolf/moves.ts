import { phrase, UserError, type Phrase } from '../../phrase.ts';
import { isDict, type Value } from '../../python/value.ts';
import type { Random } from '../../random.ts';
import { targetsFor } from './engine/engine.ts';
import { isTalkPhase, type TargetPhase } from './engine/match.ts';
import { exactMeaning } from './meaning.ts';
import { BEGIN, phaseOf, seenBy, type Move, type Table } from './table.ts';
import { agentName, formatTalk, parseTalk, type Utterance } from './talk.ts';
import { oneLine } from './village.ts';

export const MAX_WORDS = 200;
export const MAX_NOTES = 600;
const MAX_MOVE = 2000;
/** Parts a typed utterance from the speaker's own words. */
export const WORDS_MARK = '|';

const NO_MOVE = phrase(
  `Expected a short text under "move", as in {"move": "…"}.`,
  '“move”中应为一段简短文本，例如 {"move": "…"}。',
  '{"move": "…"} のように、「move」に短いテキストが必要です。',
);
const PUBLIC_ATTACK = phrase(
  'ATTACK can only be whispered among werewolves.',
  'ATTACK 只能在狼人密谈中使用。',
  'ATTACK は人狼の囁きでのみ使えます。',
);
const PUBLIC_WHISPER = phrase(
  'Public talk cannot refer to a whisper.',
  '公开发言不能引用密谈。',
  '公開の発言から囁きは参照できません。',
);

function clipped(value: Value | undefined, length: number): string | undefined {
  if (typeof value !== 'string') return undefined;
  const text = oneLine(value.slice(0, length * 4));
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Cs}$/u, '')}…`;
}

/** The agent that a text starts with, by name or by number, and the text after it. */
function leadingAgent({ village }: Table, text: string): { agent: number; rest: string } | undefined {
  const exact = /^agent\W{0,2}(\d{1,9})\]?/i.exec(text);
  if (exact) return { agent: Number(exact[1]), rest: text.slice(exact[0].length) };
  let named: { agent: number; rest: string } | undefined;
  village.seats.forEach(({ name }, index) => {
    const rest = text.slice(name.length);
    const fits =
      text.slice(0, name.length).toLowerCase() === name.toLowerCase() && !/^[\p{L}\p{N}]/u.test(rest);
    if (fits && (!named || rest.length < named.rest.length)) named = { agent: index + 1, rest };
  });
  const number = /^\d{1,9}\b/.exec(text)?.[0];
  return named ?? (number ? { agent: Number(number), rest: text.slice(number.length) } : undefined);
}

/** The protocol, with a name or a bare number allowed for an agent: `vote Mika`. */
function readUtterance(table: Table, text: string): Utterance {
  const space = text.indexOf(' ');
  const found = space < 0 ? undefined : leadingAgent(table, text.slice(space + 1));
  const refers = /^(dis)?agree /i.test(text);
  return parseTalk(
    found && !refers ? `${text.slice(0, space)} ${agentName(found.agent)} ${found.rest}` : text,
  );
}

function faultOf(table: Table, said: Utterance): Phrase | undefined {
  const inPublic = table.match.phase === 'talk';
  if (said.topic === 'ATTACK' && inPublic) return PUBLIC_ATTACK;
  if ('target' in said && !table.match.roles[said.target]) {
    const [name, last] = [agentName(said.target), agentName(table.village.seats.length)];
    return phrase(
      `There is no ${name}. The players are Agent[01] to ${last}.`,
      `没有 ${name}。玩家是 Agent[01] 到 ${last}。`,
      `${name} はいません。プレイヤーは Agent[01] から ${last} です。`,
    );
  }
  if (!('talkId' in said)) return undefined;
  if (said.talkType === 'WHISPER' && inPublic) return PUBLIC_WHISPER;
  const { past, today } = seenBy(table, table.turn as number);
  const day = [...past, today][said.talkDay];
  if ((said.talkType === 'TALK' ? day?.talks : day?.whispers)?.[said.talkId]) return undefined;
  const line = `${said.talkType} day${said.talkDay} ID:${said.talkId}`;
  return phrase(`Nobody has said ${line}.`, `还没有 ${line} 这条发言。`, `${line} という発言はありません。`);
}

function readSpeech(table: Table, text: string): string {
  const exact = exactMeaning(text);
  const said = exact ?? readUtterance(table, oneLine(text).replace(/[.!。]$/, ''));
  const fault = faultOf(table, said);
  if (fault) throw new UserError(fault);
  return exact ? text : formatTalk(said);
}

/** The targets worth offering: the rules also let a seer name itself, and a bodyguard the dead. */
export function offeredTargets({ match, turn }: Table): number[] {
  const agent = turn as number;
  return targetsFor(match, agent).filter((target) => target !== agent && match.today.alive.includes(target));
}

const VERBS = { vote: /^vote( for)? +/i, divine: /^divine +/i, guard: /^guard +/i, attack: /^attack +/i };

function readTarget(table: Table, text: string): number {
  const bare = text.trim();
  const verb = VERBS[table.match.phase as TargetPhase];
  const target = (leadingAgent(table, bare) ?? leadingAgent(table, bare.replace(verb, '')))?.agent;
  if (target !== undefined && targetsFor(table.match, table.turn as number).includes(target)) return target;
  const found = JSON.stringify(clipped(bare, 40));
  const list = offeredTargets(table).map(agentName).join(', ');
  const dead = target !== undefined && table.match.roles[target] && !table.match.today.alive.includes(target);
  const why = dead
    ? phrase('is dead', '已经死亡', 'はすでに死亡しています')
    : target === table.turn
      ? phrase('is yourself', '是你自己', 'は自分自身です')
      : phrase('cannot be chosen', '不能选择', 'は選べません');
  throw new UserError(
    phrase(
      `${found} ${why.en}. Name one of ${list}.`,
      `${found} ${why.zh}。请从 ${list} 中选择。`,
      `${found} ${why.ja}。${list} から選んでください。`,
    ),
  );
}

/** Reads a model's reply, a menu entry or typed text. Throws a `UserError` that says why it is illegal. */
export function readMove(table: Table, value: Value): Move {
  const phase = phaseOf(table);
  if (phase === 'ready') return { action: BEGIN };
  const reply = isDict(value) ? value : undefined;
  const given = reply ? (reply.get('move') ?? reply.get('talk') ?? reply.get('target')) : value;
  const text = typeof given === 'number' ? String(given) : given;
  if (typeof text !== 'string' || text.length > MAX_MOVE) throw new UserError(NO_MOVE);
  const notes = clipped(reply?.get('notes'), MAX_NOTES) || undefined;
  if (!isTalkPhase(phase)) return { action: readTarget(table, text), notes };
  const mark = text.indexOf(WORDS_MARK);
  const action = readSpeech(table, mark < 0 ? text : text.slice(0, mark));
  if (!table.village.ownWords) return { action, notes };
  return { action, notes, words: clipped(mark < 0 ? reply?.get('words') : text.slice(mark + 1), MAX_WORDS) };
}

export function defaultMove(table: Table, random: Random): Move {
  const phase = phaseOf(table);
  if (phase === 'ready') return { action: BEGIN };
  return { action: isTalkPhase(phase) ? 'Over' : random.pick(offeredTargets(table)), byDefault: true };
}
