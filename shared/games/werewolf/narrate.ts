import { joinPhrases, phrase, verbatim, type Language, type Phrase } from '../../phrase.ts';
import { likelyCalls } from './calls.ts';
import { chronicle, type GameEvent, type SpeechEvent } from './chronicle.ts';
import type { Choice, Raid } from './engine/match.ts';
import type { Eyes } from './knowledge.ts';
import { meaningOf } from './meaning.ts';
import { roleCounts } from './roles.ts';
import { listOf, ROLE_NAMES, sentenceOf, SPECIES_NAMES, VICTORIES } from './sentences.ts';
import { seatOf, seenBy, type Table } from './table.ts';
import { agentName } from './talk.ts';

export type NameOf = (agent: number) => string;

export const BY_DEFAULT = phrase('default move', '默认行动', '既定の行動');

function inEach(write: (language: Language) => string): Phrase {
  return phrase(write('en'), write('zh'), write('ja'));
}

function marked(text: Phrase, byDefault: boolean | undefined): Phrase {
  return byDefault ? inEach((language) => `${text[language]} [${BY_DEFAULT[language]}]`) : text;
}

/** What was said, as a sentence. Free text from a log stays as it is. */
export function spoken({ text, agent, referred }: SpeechEvent, nameOf: NameOf): Phrase {
  const said = meaningOf(text);
  return said ? sentenceOf(said, { speaker: agent, nameOf, referred }) : verbatim(text);
}

function speechLine(event: SpeechEvent, nameOf: NameOf): Phrase {
  const how = event.phase === 'whisper' ? phrase(' (whispers)', '（密谈）', '（囁き）') : verbatim('');
  const sentence = spoken(event, nameOf);
  const words = event.words ? ` “${event.words}”` : '';
  return inEach(
    (language) => `#${event.id} ${nameOf(event.agent)}${how[language]}: ${sentence[language]}${words}`,
  );
}

function choiceLine({ act, agent, target }: Choice, nameOf: NameOf): Phrase {
  const [who, whom] = [nameOf(agent), nameOf(target)];
  if (act === 'vote')
    return phrase(`${who} votes for ${whom}.`, `${who}投票给${whom}。`, `${who}は${whom}に投票しました。`);
  if (act === 'divine')
    return phrase(`${who} divines ${whom}.`, `${who}查验${whom}。`, `${who}は${whom}を占います。`);
  if (act === 'guard')
    return phrase(`${who} guards ${whom}.`, `${who}守护${whom}。`, `${who}は${whom}を護衛します。`);
  return phrase(
    `${who} chooses to attack ${whom}.`,
    `${who}选择袭击${whom}。`,
    `${who}は${whom}を襲撃先に選びました。`,
  );
}

function raidLine(raid: Raid | null, nameOf: NameOf): Phrase {
  if (!raid) return phrase('Nobody died in the night.', '夜里无人死亡。', '夜の犠牲者はいませんでした。');
  const who = nameOf(raid.target);
  if (raid.outcome === 'killed') {
    return phrase(
      `${who} was killed in the night.`,
      `${who}在夜里遇害。`,
      `${who}が夜のうちに襲われました。`,
    );
  }
  return raid.outcome === 'guarded'
    ? phrase(
        `${who} was attacked, but guarded.`,
        `${who}遭到袭击，但被守护了。`,
        `${who}は襲われましたが、護衛されました。`,
      )
    : phrase(
        `The werewolves came for ${who}, who was already executed.`,
        `狼人的目标${who}已被处决。`,
        `人狼が狙った${who}は、すでに追放されていました。`,
      );
}

export function dayName(day: number): Phrase {
  return phrase(`Day ${day}`, `第${day}天`, `${day}日目`);
}

/** An event in one line. */
export function tell(event: GameEvent, nameOf: NameOf): Phrase {
  switch (event.kind) {
    case 'morning':
      return inEach((language) => `— ${dayName(event.day)[language]} —`);
    case 'speech':
      return marked(speechLine(event, nameOf), event.byDefault);
    case 'choice':
      return marked(choiceLine(event, nameOf), event.byDefault);
    case 'votes': {
      const votes = event.votes.map((vote) =>
        marked(verbatim(`${nameOf(vote.agent)} → ${nameOf(vote.target)}`), vote.byDefault),
      );
      return joinPhrases([phrase('Votes:', '投票：', '投票：'), joinPhrases(votes, ', ')]);
    }
    case 'execution': {
      const who = nameOf(event.agent);
      return event.tie
        ? phrase(
            `The vote is tied. ${who} is executed by lot.`,
            `平票，抽签处决了${who}。`,
            `同数のため、抽選で${who}が追放されました。`,
          )
        : phrase(`${who} is executed.`, `${who}被处决。`, `${who}が追放されました。`);
    }
    case 'raid':
      return raidLine(event.raid, nameOf);
    case 'finding': {
      const [who, whom, { en, zh, ja }] = [
        nameOf(event.agent),
        nameOf(event.target),
        SPECIES_NAMES[event.result],
      ];
      return phrase(
        `${who} learns in secret that ${whom} ${event.topic === 'DIVINED' ? 'is' : 'was'} ${en}.`,
        `${who}暗中得知${whom}是${zh}。`,
        `${who}は、${whom}が${ja}だとひそかに知りました。`,
      );
    }
    case 'end':
      return inEach(
        (language) => `${VICTORIES[event.winner][language]}! ${roleList(event.roles, nameOf, language)}`,
      );
  }
}

function roleList(roles: Table['match']['roles'], nameOf: NameOf, language: Language): string {
  const known = roles.flatMap((role, agent) =>
    role ? `${nameOf(agent)} (${ROLE_NAMES[role][language]})` : [],
  );
  return listOf(known, language);
}

export function dealLine(players: number): Phrase {
  return inEach((language) =>
    listOf(
      roleCounts(players).map(([role, count]) => `${ROLE_NAMES[role][language]} ×${count}`),
      language,
    ),
  );
}

export function callsLine(calls: number): Phrase {
  if (calls === 0)
    return phrase('This game calls no model.', '本局不调用模型。', 'このゲームはモデルを呼び出しません。');
  return phrase(
    `With a model, this game is likely to make about ${calls} model calls.`,
    `使用模型时，本局预计调用约 ${calls} 次。`,
    `モデルを使う場合、このゲームの呼び出しは約 ${calls} 回の見込みです。`,
  );
}

/** A number that names no player can appear in a log. */
export function namesAt(table: Table): NameOf {
  return (agent) => (table.match.roles[agent] ? seatOf(table, agent).name : agentName(agent));
}

function opening(table: Table, eyes: Eyes): Phrase[] {
  const { agents, roles } = seenBy(table, eyes);
  const nameOf = namesAt(table);
  const seats = agents.map((agent) => `${nameOf(agent)} (${agentName(agent)})`).join(', ');
  const lines = [
    phrase(`Players: ${seats}`, `玩家：${seats}`, `プレイヤー：${seats}`),
    joinPhrases([phrase('Roles:', '身份：', '役職：'), dealLine(agents.length)]),
    callsLine(likelyCalls(table.village)),
  ];
  if (eyes === 'public') return lines;
  const known = inEach((language) => roleList(roles, nameOf, language));
  return [...lines, joinPhrases([phrase('You know:', '你知道：', '分かっていること：'), known])];
}

export function narrate(before: Table | undefined, after: Table, eyes: Eyes, language: Language): string[] {
  const firstDay = before?.match.past.length ?? 0;
  const since = (table: Table): GameEvent[] =>
    table.unready.length > 0 ? [] : chronicle(seenBy(table, eyes), eyes, firstDay);
  const fresh = since(after).slice(before ? since(before).length : 0);
  const nameOf = namesAt(after);
  const lines = [...(before ? [] : opening(after, eyes)), ...fresh.map((event) => tell(event, nameOf))];
  return lines.map((line) => line[language]);
}
