import { Columns2, History, Repeat, Trash2 } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { RunSummary } from '../../shared/runtime/live.ts';
import {
  ask,
  Badge,
  Button,
  EmptyState,
  IconButton,
  TextField,
  toastError,
  useLanguage,
  useText,
} from '../ui/index.ts';
import { openRun } from './actions.ts';
import { callRuns, shownRunOf } from './connection.ts';
import { words } from './messages.ts';
import { BridgeSwitch } from './runs/BridgeSwitch.tsx';
import { CompareDialog, type NamedRun } from './runs/CompareDialog.tsx';
import { ReplayDialog } from './runs/ReplayDialog.tsx';
import { StatusBadge } from './StatusBadge.tsx';
import { useRun } from './store.ts';

function useRunList(): [readonly RunSummary[] | undefined, () => void] {
  const [runs, setRuns] = useState<readonly RunSummary[]>();
  const [changes, setChanges] = useState(0);
  const shown = useRun((state) => state.run);
  const driving = useRun((state) => state.driving);
  useEffect(() => {
    const stale = new AbortController();
    callRuns<RunSummary[]>('list', {}, stale.signal).then(
      setRuns,
      (error: unknown) => stale.signal.aborted || toastError(error),
    );
    return () => stale.abort();
  }, [shown, driving, changes]);
  return [runs, () => setChanges((count) => count + 1)];
}

async function readRun(id: string, name: string): Promise<NamedRun> {
  const { journal } = await callRuns<{ journal: string }>('read', { run: id });
  return { ...shownRunOf(id, journal), name };
}

export function RunsPanel(): ReactNode {
  const t = useText();
  const language = useLanguage();
  const shown = useRun((state) => state.run);
  const driving = useRun((state) => state.driving);
  const [runs, reload] = useRunList();
  const [dialog, setDialog] = useState<{ kind: 'compare' | 'replay'; run: NamedRun }>();

  const dateOf = ({ created, id }: RunSummary): string =>
    Number.isNaN(Date.parse(created))
      ? id
      : new Date(created).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'medium' });
  const titleOf = (id: string): string => {
    const run = runs?.find((other) => other.id === id);
    return run ? (run.name ?? dateOf(run)) : t(words.aDeletedRun);
  };
  const originOf = ({ parent, player }: RunSummary): string =>
    parent
      ? t(words.forkOf(titleOf(parent.run), parent.step))
      : player === undefined
        ? ''
        : t(words.servedTo(player));
  const show = (kind: 'compare' | 'replay', id: string): Promise<void> =>
    readRun(id, titleOf(id)).then((run) => setDialog({ kind, run }), toastError);
  const remove = async (id: string): Promise<void> => {
    const choices = [{ id: 'delete', label: words.delete, variant: 'danger' }] as const;
    if (await ask({ title: words.deleteTitle, message: words.deleteMessage(titleOf(id)), choices })) {
      await callRuns('delete', { run: id }).then(reload, toastError);
    }
  };
  const close = (): void => setDialog(undefined);

  return (
    <div className="runs-panel">
      <BridgeSwitch />
      {runs?.length === 0 && <EmptyState icon={History} title={t(words.noRuns)} hint={t(words.noRunsHint)} />}
      {runs && runs.length > 0 && (
        <table aria-label={t(words.runs)}>
          <thead>
            <tr>
              {[words.name, words.status, words.steps, words.origin].map((title) => (
                <th key={title.en}>{t(title)}</th>
              ))}
              <th>
                <span className="visually-hidden">{t(words.actions)}</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {runs.map((run) => {
              const { id } = run;
              const onShow = id === shown?.id;
              return (
                <tr key={id} aria-current={onShow}>
                  <td>
                    <TextField
                      aria-label={t(words.name)}
                      placeholder={dateOf(run)}
                      maxLength={200}
                      value={run.name ?? ''}
                      onCommit={(name) =>
                        callRuns('name', { run: id, name: name.trim() }).then(reload, toastError)
                      }
                    />
                  </td>
                  <td>
                    <StatusBadge status={onShow && driving ? 'running' : run.status} />
                  </td>
                  <td>{run.steps}</td>
                  <td className="muted">{originOf(run)}</td>
                  <td>
                    <div className="row">
                      {onShow ? (
                        <Badge tone="accent">{t(words.onShow)}</Badge>
                      ) : (
                        <Button size="small" onClick={() => openRun(id)}>
                          {t(words.open)}
                        </Button>
                      )}
                      <IconButton
                        icon={Columns2}
                        size="small"
                        label={t(words.compare)}
                        disabled={!shown || onShow}
                        onClick={() => show('compare', id)}
                      />
                      <IconButton
                        icon={Repeat}
                        size="small"
                        label={t(words.replay)}
                        onClick={() => show('replay', id)}
                      />
                      <IconButton
                        icon={Trash2}
                        size="small"
                        label={t(words.delete)}
                        onClick={() => remove(id)}
                      />
                    </div>
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
      {dialog?.kind === 'compare' && shown && (
        <CompareDialog left={dialog.run} right={{ ...shown, name: titleOf(shown.id) }} onClose={close} />
      )}
      {dialog?.kind === 'replay' && <ReplayDialog run={dialog.run} onClose={close} />}
    </div>
  );
}
