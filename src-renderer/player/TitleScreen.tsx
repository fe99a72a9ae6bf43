import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { languageOf, Prose } from '../stage/index.ts';
import { Button, useText } from '../ui/index.ts';
import { text } from './messages.ts';

interface Props {
  readonly title: string;
  readonly intro: string | undefined;
  readonly modelName: string | undefined;
  readonly onContinue?: () => void;
  readonly onNewGame: () => void;
  readonly onLoad: () => void;
  readonly onNarrator?: () => void;
}

export function TitleScreen({
  title,
  intro = '',
  modelName,
  onContinue,
  onNewGame,
  onLoad,
  onNarrator,
}: Props): ReactNode {
  const t = useText();
  return (
    <div className="player-title">
      <div className="player-front" lang={languageOf(title + intro)}>
        <h1 dir="auto">{title}</h1>
        {intro && <Prose text={intro} />}
      </div>
      <div className="player-actions">
        <Button variant="primary" size="large" icon={Play} onClick={onContinue ?? onNewGame}>
          {t(onContinue ? text.continue : text.play)}
        </Button>
        {onContinue && (
          <Button size="large" onClick={onNewGame}>
            {t(text.newGame)}
          </Button>
        )}
        {onNarrator && (
          <Button size="large" onClick={onNarrator}>
            {t(modelName === undefined ? text.useOwnModel : text.changeNarrator)}
          </Button>
        )}
        <Button variant="ghost" size="large" onClick={onLoad}>
          {t(text.load)}
        </Button>
      </div>
      {onNarrator && (
        <p className="muted">{t(modelName === undefined ? text.rehearsalMeans : text.toldBy(modelName))}</p>
      )}
    </div>
  );
}
