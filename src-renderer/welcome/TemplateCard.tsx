import { Play, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../app/api.ts';
import { openGame } from '../app/files/open.ts';
import { setPlayMode } from '../app/panels.ts';
import { play } from '../debugger/actions.ts';
import { Button, useText } from '../ui/index.ts';
import { templateText, text, type Template } from './messages.ts';
import adventure from './pictures/adventure.svg';
import blank from './pictures/blank.svg';
import detective from './pictures/detective.svg';
import escapeRoom from './pictures/escape-room.svg';
import escapeUnite from './pictures/escape-unite.svg';
import werewolf from './pictures/werewolf.svg';

const PICTURES: Record<Template, string> = {
  adventure,
  blank,
  detective,
  werewolf,
  'escape-room': escapeRoom,
  'escape-unite': escapeUnite,
};

async function playTemplate(template: Template): Promise<void> {
  const { dir } = await api.post<{ dir: string }>('/api/games/playable', { template });
  if (!(await openGame(dir))) return;
  // This one is played from another program, so its graph is what there is to see.
  setPlayMode(template !== 'escape-unite');
  await play();
}

interface Props {
  readonly template: Template;
  readonly onCopy: () => void;
}

/** A click anywhere on the card is a click on its first button. */
export function TemplateCard({ template, onCopy }: Props): ReactNode {
  const t = useText();
  const title = t(templateText[template].title);
  const isBlank = template === 'blank';
  const action = t(isBlank ? text.start : text.play);
  return (
    <li className="template-card">
      <img src={PICTURES[template]} alt="" />
      <h3>{title}</h3>
      <p className="muted">{t(templateText[template].about)}</p>
      <div className="row">
        <Button
          className="template-action"
          size="small"
          icon={isBlank ? Plus : Play}
          aria-label={`${action}: ${title}`}
          onClick={isBlank ? onCopy : () => playTemplate(template)}
        >
          {action}
        </Button>
        {!isBlank && (
          <Button
            className="template-copy"
            variant="ghost"
            size="small"
            aria-label={`${t(text.editCopy)}: ${title}`}
            onClick={onCopy}
          >
            {t(text.editCopy)}
          </Button>
        )}
      </div>
    </li>
  );
}
