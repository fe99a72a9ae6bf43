import type { ReactNode } from 'react';
import type { Try } from '../../../shared/runtime/ask-model.ts';
import { useText } from '../../ui/index.ts';
import { words } from '../messages.ts';
import { seconds, Usage } from '../Usage.tsx';

export function Tries({ tries }: { readonly tries: readonly Try[] | undefined }): ReactNode {
  const t = useText();
  if (!tries) return null;
  return (
    <ol className="step-tries">
      {tries.map(({ reason, reply, usage, ms, waitMs }, index) => (
        <li key={index}>
          <strong>{t(words.failedTry(index + 1))}</strong> {t(reason)} <Usage usage={usage} ms={ms} />
          {waitMs !== undefined && <span className="run-usage"> · {t(words.waited(seconds(waitMs)))}</span>}
          {reply && (
            <details>
              <summary>{t(words.rawReply)}</summary>
              <pre className="run-text">{reply}</pre>
            </details>
          )}
        </li>
      ))}
    </ol>
  );
}
