import { PlugZap } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TestResult } from '../../shared/models/profile.ts';
import { Button, Notice, useText } from '../ui/index.ts';
import { editOf } from './drafts.ts';
import type { FormProps } from './form.ts';
import { messages } from './messages.ts';
import { useRequest } from './request.ts';

export function ConnectionTest({ draft, check }: FormProps): ReactNode {
  const t = useText();
  const edit = editOf(draft);
  const { pending, result, error, start } = useRequest<TestResult>('/api/models/test', JSON.stringify(edit));
  return (
    <div className="models-test">
      <Button icon={PlugZap} onClick={() => check(['baseUrl', 'key', 'keyVariable', 'model']) && start(edit)}>
        {t(messages.test)}
      </Button>
      <div className="grow" role="status">
        {pending && <Notice>{t(messages.testing)}</Notice>}
        {error && <Notice tone="danger">{t(error)}</Notice>}
        {result && (
          <Notice tone={result.readable ? 'success' : 'warning'}>
            {t(messages.answered(result.model, result.ms))} {!result.readable && t(messages.unreadable)}
          </Notice>
        )}
      </div>
    </div>
  );
}
