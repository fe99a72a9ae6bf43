import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, useText } from '../ui/index.ts';
import { messages } from './messages.ts';
import type { StageProps } from './props.ts';
import './ending.css';

export function Ending({ onRestart }: Pick<StageProps, 'onRestart'>): ReactNode {
  const t = useText();
  return (
    <div className="ending">
      <p>{t(messages.theEnd)}</p>
      {onRestart && (
        <Button icon={RotateCcw} size="large" onClick={(event) => event.detail < 2 && onRestart()}>
          {t(messages.playAgain)}
        </Button>
      )}
    </div>
  );
}
