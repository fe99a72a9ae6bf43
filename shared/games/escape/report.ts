import { phrase, type Phrase } from '../../phrase.ts';
import type { RoomProblem } from './check-room.ts';
import { turnLimitOf, type Room } from './room.ts';
import type { Solution, Trap } from './solver.ts';

/** The solver's answer in one sentence. */
export function verdictOf(room: Room, { solvable, moves }: Solution): Phrase {
  const [count, limit] = [moves.length, turnLimitOf(room)];
  if (solvable)
    return phrase(
      `The shortest way out takes ${count} ${count === 1 ? 'move' : 'moves'}.`,
      `最短 ${count} 步可以逃脱。`,
      `最短 ${count} 手で脱出できます。`,
    );
  if (solvable === null)
    return phrase(
      'The room has too many states to tell whether there is a way out. Make fewer things independent of each other.',
      '房间的状态太多，无法判断能否逃脱。请减少互不相关的机关。',
      '状態が多すぎて、脱出できるか判定できません。互いに無関係な仕掛けを減らしてください。',
    );
  if (count > 0)
    return phrase(
      `The shortest way out takes ${count} moves, but the turn limit is ${limit}. Raise the limit.`,
      `最短需要 ${count} 步，但回合上限是 ${limit}。请提高上限。`,
      `最短で ${count} 手かかりますが、手数の上限は ${limit} です。上限を増やしてください。`,
    );
  return room.events.some(({ escape }) => escape)
    ? phrase('There is no way out.', '无法逃脱。', '脱出できません。')
    : phrase(
        'There is no way out: no event lets the player escape.',
        '无法逃脱：没有让玩家逃脱的事件。',
        '脱出できません。脱出するイベントがありません。',
      );
}

function trapPhrase({ move, after }: Trap): Phrase {
  if (after.length === 0)
    return phrase(
      `"${move}" as the first move makes the room unwinnable.`,
      `第一步选择“${move}”会导致无法通关。`,
      `最初に「${move}」を調べると、脱出できなくなります。`,
    );
  const way = after.join(' → ');
  return phrase(
    `"${move}" makes the room unwinnable after ${way}.`,
    `在 ${way} 之后选择“${move}”会导致无法通关。`,
    `${way} のあとに「${move}」を調べると、脱出できなくなります。`,
  );
}

const CUT_SHORT = phrase(
  'Not every state was searched, so unreachable things and dead ends may have been missed.',
  '未能搜索全部状态，可能遗漏了到不了的东西和死局。',
  'すべての状態は調べきれませんでした。届かないものや詰みを見落としている可能性があります。',
);

export function warningsOf(room: Room, { traps, unreached, complete, solvable }: Solution): RoomProblem[] {
  return [
    ...traps.map((trap) => ({
      object: room.objects.find(({ name }) => name === trap.move)?.name,
      message: trapPhrase(trap),
    })),
    ...unreached.objects.map((name) => ({
      object: name,
      message: phrase(
        `The object "${name}" can never be reached.`,
        `永远到不了物体“${name}”。`,
        `オブジェクト「${name}」には決して届きません。`,
      ),
    })),
    ...unreached.items.map((name) => ({
      message: phrase(
        `The item "${name}" can never be had.`,
        `永远得不到道具“${name}”。`,
        `アイテム「${name}」は決して手に入りません。`,
      ),
    })),
    ...unreached.events.map((index) => {
      const object = room.events[index]?.object;
      const place = room.events.slice(0, index + 1).filter((event) => event.object === object).length;
      const message = phrase(
        `Event ${place} of "${object}" never happens.`,
        `“${object}”的第 ${place} 个事件永远不会发生。`,
        `「${object}」の ${place} 番目のイベントは決して起きません。`,
      );
      return { object, message };
    }),
    ...(complete || solvable === null ? [] : [{ message: CUT_SHORT }]),
  ];
}
