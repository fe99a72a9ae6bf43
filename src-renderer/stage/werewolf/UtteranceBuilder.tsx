import { Sparkles } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { MAX_WORDS, WORDS_MARK } from '../../../shared/games/werewolf/moves.ts';
import { spoken } from '../../../shared/games/werewolf/narrate.ts';
import { roleCounts, type Role, type Species } from '../../../shared/games/werewolf/roles.ts';
import { ROLE_NAMES, sentenceOf } from '../../../shared/games/werewolf/sentences.ts';
import type { StageTurn, VillageView } from '../../../shared/games/werewolf/stage-view.ts';
import { formatTalk, parseTalk, talkFactory, type Utterance } from '../../../shared/games/werewolf/talk.ts';
import { Button, Select, TextField, useText } from '../../ui/index.ts';
import { addressOf, isPass } from './lines.ts';
import { messages, TOPICS } from './messages.ts';
import { namesIn } from './seats.ts';

type Topic = keyof typeof TOPICS;

const RECENT_LINES = 30;

export interface TurnProps {
  readonly view: VillageView;
  readonly turn: StageTurn;
  /** The seat that the player last pointed at. */
  readonly picked: number | undefined;
  readonly onPick: (agent: number) => void;
  readonly onMove: (text: string) => void;
}

/** Builds any utterance from menus, and reads it back as a sentence. */
export function UtteranceBuilder({ view, turn, picked, onPick, onMove }: TurnProps): ReactNode {
  const t = useText();
  const nameOf = namesIn(view);
  const whispering = turn.phase === 'whisper';
  const [topic, setTopic] = useState<Topic>(view.day === 0 ? 'ESTIMATE' : whispering ? 'ATTACK' : 'VOTE');
  const [guess, setGuess] = useState<Role>('WEREWOLF');
  const [claim, setClaim] = useState<Role>('VILLAGER');
  const [result, setResult] = useState<Species>('HUMAN');
  const [address, setAddress] = useState<string>();
  const [words, setWords] = useState('');

  const lines = view.events
    .flatMap((event) =>
      event.kind === 'speech' && !isPass(event) && (whispering || event.phase === 'talk') ? event : [],
    )
    .slice(-RECENT_LINES)
    .reverse();
  const line = lines.find((event) => addressOf(event) === address) ?? lines[0];
  const roles = roleCounts(view.seats.length).map(([role]) => role);
  const others = view.seats.filter(({ agent }) => agent !== turn.agent);
  const likely = others.find(({ fate, role }) =>
    topic === 'INQUESTED' ? fate === 'executed' : !fate && !(whispering && role === 'WEREWOLF'),
  );
  const target = picked ?? (likely ?? others[0])?.agent ?? turn.agent;
  const answers = topic === 'AGREE' || topic === 'DISAGREE';

  const build = (): Utterance => {
    if (answers) return line ? parseTalk(`${topic} ${addressOf(line)}`) : { topic: 'SKIP' };
    if (topic === 'COMINGOUT') return { topic, target: turn.agent, role: claim };
    if (topic === 'ESTIMATE') return { topic, target, role: guess };
    return topic === 'DIVINED' || topic === 'INQUESTED' ? { topic, target, result } : { topic, target };
  };
  const read = (said: Utterance): string =>
    t(sentenceOf(said, { speaker: turn.agent, nameOf, referred: line?.agent }));
  const say = (text: string): void => onMove(words.trim() ? `${text} ${WORDS_MARK} ${words}` : text);
  const offered = (name: Topic): boolean => {
    if (name === 'ATTACK') return whispering;
    if (name === 'INQUESTED') return roles.includes('MEDIUM');
    if (name === 'GUARDED') return roles.includes('BODYGUARD');
    return (name !== 'AGREE' && name !== 'DISAGREE') || lines.length > 0;
  };
  const topics = (Object.keys(TOPICS) as Topic[]).filter(offered);
  const said = build();

  return (
    <>
      <div className="row">
        <b className="grow truncate">{t(whispering ? messages.yourWhisper : messages.yourTalk)}</b>
        <Button size="small" title={t(messages.skipMeans)} onClick={() => say(talkFactory.skip())}>
          {t(messages.skip)}
        </Button>
        <Button size="small" title={t(messages.overMeans)} onClick={() => say(talkFactory.over())}>
          {t(messages.over)}
        </Button>
      </div>
      {turn.suggestions.length > 0 && (
        <div className="village-wrap">
          {turn.suggestions.map((text) => (
            <Button key={text} size="small" icon={Sparkles} onClick={() => say(text)}>
              <span className="truncate">{read(parseTalk(text))}</span>
            </Button>
          ))}
        </div>
      )}
      <div className="village-wrap">
        <Select
          aria-label={t(messages.topic)}
          value={topic}
          options={topics.map((value) => ({ value, label: t(TOPICS[value]) }))}
          onChange={setTopic}
        />
        {answers && line && (
          <Select
            aria-label={t(messages.line)}
            value={addressOf(line)}
            options={lines.map((event) => ({
              value: addressOf(event),
              label: `${nameOf(event.agent)}: ${t(spoken(event, nameOf))}`,
            }))}
            onChange={setAddress}
          />
        )}
        {!answers && topic !== 'COMINGOUT' && (
          <Select
            aria-label={t(messages.who)}
            value={String(target)}
            options={others.map(({ agent, name, fate }) => ({
              value: String(agent),
              label: fate ? `${name} (${t(messages[fate])})` : name,
            }))}
            onChange={(agent) => onPick(Number(agent))}
          />
        )}
        {'role' in said && (
          <Select
            aria-label={t(messages.role)}
            value={said.role}
            options={roles.map((value) => ({ value, label: t(ROLE_NAMES[value]) }))}
            onChange={topic === 'COMINGOUT' ? setClaim : setGuess}
          />
        )}
        {'result' in said && (
          <Select<Species>
            aria-label={t(messages.result)}
            value={result}
            options={[
              { value: 'HUMAN', label: t(messages.human) },
              { value: 'WEREWOLF', label: t(ROLE_NAMES.WEREWOLF) },
            ]}
            onChange={setResult}
          />
        )}
      </div>
      {view.ownWords && (
        <TextField
          aria-label={t(messages.ownWords)}
          placeholder={t(messages.ownWords)}
          maxLength={MAX_WORDS}
          value={words}
          onChange={setWords}
          onKeyDown={({ key }) => key === 'Enter' && say(formatTalk(said))}
        />
      )}
      <div className="row">
        <q className="village-preview grow" title={formatTalk(said)}>
          {read(said)}
        </q>
        <Button variant="primary" onClick={() => say(formatTalk(said))}>
          {t(messages.say)}
        </Button>
      </div>
    </>
  );
}
