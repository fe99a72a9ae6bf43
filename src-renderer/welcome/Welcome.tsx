import { FolderOpen, Plus, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { browseForGame, openGame } from '../app/files/open.ts';
import { text as appText } from '../app/messages.ts';
import { ModelButton } from '../app/ModelButton.tsx';
import { PreferencesMenu } from '../app/PreferencesMenu.tsx';
import { forgetRecent, useSession } from '../app/session.ts';
import icon from '../icon.svg';
import { Button, IconButton, useText } from '../ui/index.ts';
import { TEMPLATES, text, type Template } from './messages.ts';
import { NewGameDialog } from './NewGameDialog.tsx';
import { TemplateCard } from './TemplateCard.tsx';
import './welcome.css';

function RecentGames(): ReactNode {
  const t = useText();
  const recent = useSession((session) => session.recent);
  return (
    <nav aria-label={t(text.recent)} className="welcome-recent">
      <h2>{t(text.recent)}</h2>
      {recent.length === 0 && <p className="muted">{t(text.noRecent)}</p>}
      {recent.map(({ name, dir }) => (
        <div key={dir} className="recent-game">
          <button type="button" title={dir} onClick={() => openGame(dir)}>
            <strong className="truncate">{name}</strong>
            <span className="truncate muted">
              <bdi>{dir}</bdi>
            </span>
          </button>
          <IconButton icon={X} size="small" label={t(text.forget(name))} onClick={() => forgetRecent(dir)} />
        </div>
      ))}
    </nav>
  );
}

export function Welcome(): ReactNode {
  const t = useText();
  const version = useSession((session) => session.version);
  const [copying, setCopying] = useState<Template>();
  return (
    <div className="welcome">
      <header className="welcome-side">
        <div className="row welcome-brand">
          <img src={icon} alt="" width={32} height={32} />
          <strong>Playgraph</strong>
          <span className="muted">{version}</span>
        </div>
        <Button variant="primary" size="large" icon={Plus} onClick={() => setCopying('blank')}>
          {t(appText.newGame)}
        </Button>
        <Button size="large" icon={FolderOpen} onClick={browseForGame}>
          {t(appText.open)}
        </Button>
        <RecentGames />
        <div className="row">
          <ModelButton />
          <span className="grow" />
          <PreferencesMenu />
        </div>
      </header>
      <main className="welcome-main">
        <div>
          <h1>{t(text.heading)}</h1>
          <p className="muted">{t(text.lead)}</p>
          <h2 className="visually-hidden">{t(text.templates)}</h2>
          <ul className="template-cards">
            {TEMPLATES.map((template) => (
              <TemplateCard key={template} template={template} onCopy={() => setCopying(template)} />
            ))}
          </ul>
        </div>
      </main>
      {copying && <NewGameDialog initial={copying} onClose={() => setCopying(undefined)} />}
    </div>
  );
}
