import { useMemo, useRef, useState, type ReactNode } from 'react';
import type { Flow } from '../../shared/flow/types.ts';
import { UserError } from '../../shared/phrase.ts';
import { download } from '../ui/download.ts';
import { ask, Questions, toast, toastError, Toasts } from '../ui/index.ts';
import type { Autosave } from './autosave.ts';
import { GameView } from './GameView.tsx';
import { text } from './messages.ts';
import { modelOf, type Narrator } from './narrator.ts';
import { NarratorDialog } from './NarratorDialog.tsx';
import { PlayerBar } from './PlayerBar.tsx';
import { Session } from './session.ts';
import { TitleScreen } from './TitleScreen.tsx';
import './player.css';

const MAX_SAVE_MEGABYTES = 200;

interface Props {
  readonly flow: Flow;
  readonly autosave: Autosave;
  /** The journal that the browser kept from last time. */
  readonly saved: string | undefined;
}

/** Saves in the browser, and says once if it can't. */
function keeper(autosave: Autosave): (journal: string) => Promise<void> {
  let told = false;
  return (journal) =>
    autosave.write(journal).catch(() => {
      if (!told) toast(text.noStorage, 'error');
      told = true;
    });
}

export function Player({ flow, autosave, saved }: Props): ReactNode {
  const title = flow.meta.title ?? '';
  const keep = useMemo(() => keeper(autosave), [autosave]);
  const [session, setSession] = useState<Session>();
  // The key is in this state and nowhere else.
  const [narrator, setNarrator] = useState<Narrator>();
  const model = useMemo(() => narrator && modelOf(narrator), [narrator]);
  // `resume` is a saved game that waits for the choice.
  const [choosing, setChoosing] = useState<{ resume?: Session }>();
  const filePicker = useRef<HTMLInputElement>(null);

  const enter = (next: Session, setup = model): void => {
    session?.stop();
    setSession(next);
    void next.play(setup);
  };
  const resume = (journal: string, name: string): void => {
    try {
      const next = Session.from(flow, journal, name, keep);
      // A model's game doesn't turn into a rehearsal unasked.
      if (next.lastModel !== undefined && !model) setChoosing({ resume: next });
      else enter(next);
    } catch (error) {
      toastError(error);
    }
  };
  const startOver = async (): Promise<void> => {
    const underWay = session ? session.history.head.at !== null : saved !== undefined;
    const choices = [{ id: 'new', label: text.newGame, variant: 'danger' }] as const;
    if (underWay && !(await ask({ title: text.newGame, message: text.replacesSave, choices }))) return;
    enter(Session.fresh(flow, keep));
  };
  const load = async (file: File): Promise<void> => {
    if (file.size > MAX_SAVE_MEGABYTES * 1024 * 1024) throw new UserError(text.notASave(file.name));
    resume(await file.text(), file.name);
  };
  const choose = (chosen: Narrator | undefined): void => {
    const next = choosing?.resume ?? session;
    if (next) enter(next, chosen && modelOf(chosen));
    setNarrator(chosen);
    setChoosing(undefined);
  };
  const actions = {
    onNewGame: () => void startOver(),
    onLoad: () => filePicker.current?.click(),
    onNarrator: flow.nodes.some((node) => node.type === 'Chat') ? () => setChoosing({}) : undefined,
  };

  return (
    <div className="player">
      <PlayerBar
        title={session && title}
        modelName={narrator?.model}
        onSave={session && (() => download(new Blob([session.journal]), `${title}.playgraph-save`))}
        {...actions}
      />
      <main>
        {session ? (
          <GameView key={session.history.header.created} session={session} model={model} {...actions} />
        ) : (
          <TitleScreen
            title={title}
            intro={flow.meta.intro}
            modelName={narrator?.model}
            onContinue={saved === undefined ? undefined : () => resume(saved, title)}
            {...actions}
          />
        )}
      </main>
      <input
        ref={filePicker}
        type="file"
        hidden
        onChange={({ target }) => {
          for (const file of target.files ?? []) load(file).catch(toastError);
          target.value = '';
        }}
      />
      {choosing && (
        <NarratorDialog
          current={narrator}
          lastModel={choosing.resume?.lastModel}
          onChoose={choose}
          onClose={() => setChoosing(undefined)}
        />
      )}
      <Questions />
      <Toasts />
    </div>
  );
}
