import { phrase, type Language, type Phrase } from '../../phrase.ts';
import type { Role, Species, Team } from './roles.ts';
import { agentName, type Utterance } from './talk.ts';

export const ROLE_NAMES: Readonly<Record<Role, Phrase>> = {
  VILLAGER: phrase('villager', '村民', '村人'),
  SEER: phrase('seer', '预言家', '占い師'),
  MEDIUM: phrase('medium', '灵媒', '霊媒師'),
  BODYGUARD: phrase('bodyguard', '守卫', '狩人'),
  POSSESSED: phrase('possessed', '狂人', '狂人'),
  WEREWOLF: phrase('werewolf', '狼人', '人狼'),
  FREEMASON: phrase('freemason', '共有者', '共有者'),
};

export const SPECIES_NAMES: Readonly<Record<Species, Phrase>> = {
  HUMAN: phrase('human', '人类', '人間'),
  WEREWOLF: phrase('a werewolf', '狼人', '人狼'),
};

export const VICTORIES: Readonly<Record<Team, Phrase>> = {
  VILLAGER: phrase('The village wins', '村民阵营获胜', '村人陣営の勝利'),
  WEREWOLF: phrase('The werewolves win', '狼人阵营获胜', '人狼陣営の勝利'),
};

export const ROLE_AIMS: Readonly<Record<Role, Phrase>> = {
  VILLAGER: phrase(
    'Find the werewolves and vote them out.',
    '找出狼人，投票处决他们。',
    '人狼を見つけ、投票で追放しましょう。',
  ),
  SEER: phrase(
    'Each night, learn whether one player is a werewolf.',
    '每晚可以查验一名玩家是不是狼人。',
    '毎晩ひとりを占い、人狼かどうかを知ることができます。',
  ),
  MEDIUM: phrase(
    'Each morning, learn whether the executed player was a werewolf.',
    '每天早上得知被处决的玩家是不是狼人。',
    '毎朝、追放された人が人狼だったかどうかが分かります。',
  ),
  BODYGUARD: phrase(
    'Each night, protect one other player from the werewolves.',
    '每晚可以保护另一名玩家免遭袭击。',
    '毎晩、自分以外のひとりを襲撃から守れます。',
  ),
  POSSESSED: phrase(
    'You are human, but you win with the werewolves. You do not know who they are.',
    '你是人类，但与狼人一同获胜。你不知道谁是狼人。',
    '人間ですが、人狼が勝てば勝利です。誰が人狼かは分かりません。',
  ),
  WEREWOLF: phrase(
    'Pass for human by day and attack by night, until the humans no longer outnumber you.',
    '白天伪装成人类，夜里发动袭击，直到人类不再多于狼人。',
    '昼は人間のふりをし、夜に襲撃します。人間が人狼と同数以下になれば勝利です。',
  ),
  FREEMASON: phrase('You know the other freemasons.', '你认识其他共有者。', '他の共有者が分かります。'),
};

/** A role as it follows "is": "the seer", "a villager". */
export function aRole(role: Role): Phrase {
  const { en, zh, ja } = ROLE_NAMES[role];
  const many = role === 'VILLAGER' || role === 'WEREWOLF' || role === 'FREEMASON';
  return phrase(`${many ? 'a' : 'the'} ${en}`, zh, ja);
}

export interface SentenceContext {
  /** Lets a claim about oneself read "I am". */
  readonly speaker?: number;
  readonly nameOf?: (agent: number) => string;
  /** Who said the line that an AGREE or DISAGREE refers to. */
  readonly referred?: number;
}

function stance(said: Extract<Utterance, { talkId: number }>, who: string | undefined): Phrase {
  const { talkDay: day, talkId: id } = said;
  const kind = said.talkType === 'TALK' ? phrase('talk', '发言', '発言') : phrase('whisper', '密谈', '囁き');
  const line = who
    ? phrase(who, `${who}的${kind.zh}`, `${who}の${kind.ja}`)
    : phrase(
        `${kind.en} ${id} of day ${day}`,
        `第${day}天的第${id}条${kind.zh}`,
        `${day}日目の${kind.ja}${id}`,
      );
  return said.topic === 'AGREE'
    ? phrase(`I agree with ${line.en}.`, `我同意${line.zh}。`, `${line.ja}に賛成です。`)
    : phrase(`I disagree with ${line.en}.`, `我反对${line.zh}。`, `${line.ja}に反対です。`);
}

/** An utterance as a sentence in each language. */
export function sentenceOf(said: Utterance, context: SentenceContext = {}): Phrase {
  const { speaker, nameOf = agentName, referred } = context;
  if ('talkId' in said) return stance(said, referred === undefined ? undefined : nameOf(referred));
  if (!('target' in said)) {
    return said.topic === 'SKIP'
      ? phrase('I will listen for now.', '我先听听。', '今は様子を見ます。')
      : phrase('I have nothing more to say.', '我没有要说的了。', 'もう話すことはありません。');
  }
  const who = nameOf(said.target);
  if ('role' in said) {
    const { en, zh, ja } = aRole(said.role);
    if (said.topic === 'ESTIMATE') {
      return phrase(`I think ${who} is ${en}.`, `我认为${who}是${zh}。`, `${who}は${ja}だと思います。`);
    }
    return said.target === speaker
      ? phrase(`I am ${en}.`, `我是${zh}。`, `私は${ja}です。`)
      : phrase(`I declare that ${who} is ${en}.`, `我宣布${who}是${zh}。`, `${who}は${ja}だと宣言します。`);
  }
  if ('result' in said) {
    const { en, zh, ja } = SPECIES_NAMES[said.result];
    return said.topic === 'DIVINED'
      ? phrase(`I divined ${who}: ${en}.`, `我查验了${who}，是${zh}。`, `${who}を占った結果は${ja}でした。`)
      : phrase(
          `My inquest shows that ${who} was ${en}.`,
          `通灵结果：${who}是${zh}。`,
          `霊媒の結果、${who}は${ja}でした。`,
        );
  }
  if (said.topic === 'VOTE')
    return phrase(`I will vote for ${who}.`, `我要投票给${who}。`, `${who}に投票します。`);
  if (said.topic === 'GUARDED')
    return phrase(`I guarded ${who}.`, `我守护了${who}。`, `${who}を護衛しました。`);
  return phrase(`Let us attack ${who}.`, `我们袭击${who}吧。`, `${who}を襲撃しましょう。`);
}

export function listOf(items: readonly string[], language: Language): string {
  return items.join(language === 'en' ? ', ' : '、');
}
