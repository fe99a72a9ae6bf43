import { Download, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { teamOf } from '../../../shared/games/werewolf/roles.ts';
import type { VillageView } from '../../../shared/games/werewolf/stage-view.ts';
import { Button, useText } from '../../ui/index.ts';
import { messages } from './messages.ts';

function download(lines: readonly string[]): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([`${lines.join('\n')}\n`], { type: 'text/plain' }));
  link.download = 'werewolf.log';
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

export function Outcome({
  view,
  onRestart,
}: {
  readonly view: VillageView;
  readonly onRestart?: () => void;
}): ReactNode {
  const t = useText();
  const mine = view.seats.find(({ agent, player }) => agent === view.eyes && player === 'person');
  return (
    <div className="row">
      <b className="grow">
        {mine && t(teamOf(mine.role) === view.winner ? messages.youWon : messages.youLost)}
      </b>
      <Button icon={Download} onClick={() => download(view.log)}>
        {t(messages.saveLog)}
      </Button>
      {onRestart && (
        <Button variant="primary" icon={RotateCcw} onClick={(event) => event.detail < 2 && onRestart()}>
          {t(messages.playAgain)}
        </Button>
      )}
    </div>
  );
}
