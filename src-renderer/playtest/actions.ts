import { findNode } from '../../shared/flow/resolve.ts';
import type { Flow, NodeName } from '../../shared/flow/types.ts';
import { writeFlow } from '../../shared/flow/write.ts';
import { joinPhrases, type Phrase } from '../../shared/phrase.ts';
import { mergeShards } from '../../shared/runtime/playtest/merge.ts';
import { defaultStepLimit, type Plan } from '../../shared/runtime/playtest/plan.ts';
import { readReport } from '../../shared/runtime/playtest/read-report.ts';
import type { Finding, Progress, Report } from '../../shared/runtime/playtest/report.ts';
import type { Estimate } from '../../shared/runtime/playtest/tokens.ts';
import { api } from '../app/api.ts';
import { useDraft } from '../app/draft.ts';
import { showDockTab } from '../app/panels.ts';
import { reveal } from '../app/selection.ts';
import { openRun } from '../debugger/actions.ts';
import { download } from '../ui/download.ts';
import { ask, commitFocusedField, toastError } from '../ui/index.ts';
import { numberText, words } from './messages.ts';
import { addResult, useLab } from './store.ts';

function requestFor(flow: Flow, plan: Omit<Plan, 'rules'>): object {
  return { game: useDraft.getState().game.id, texts: [...writeFlow(flow)], plan };
}

export function usageText({ tokens, calls, cost }: Omit<Estimate, 'model'>): Phrase {
  const price = cost === undefined ? undefined : words.costing(Number(cost.toPrecision(3)));
  return joinPhrases([words.used(numberText(tokens), numberText(calls)), price]);
}

async function agreesToCost(request: object): Promise<boolean> {
  const estimate = await api.post<Estimate>('/api/playtest/estimate', request);
  const message = joinPhrases([
    words.mayUse(estimate.model, usageText(estimate)),
    words.stopsAt(numberText(estimate.budget?.tokens ?? 0)),
  ]);
  return (
    (await ask({
      title: words.askTitle,
      message,
      choices: [{ id: 'go', label: words.start, variant: 'primary' }],
    })) === 'go'
  );
}

export async function startPlaytest(): Promise<void> {
  if (useLab.getState().running) return;
  commitFocusedField();
  showDockTab('playtest');
  const { profile, concurrency, budgetTokens, misbehave, recorded, runs, seed, maxSteps } =
    useLab.getState().choices;
  const { flow, game } = useDraft.getState();
  const plan = { runs, seed, maxSteps: maxSteps ?? defaultStepLimit(flow) };
  const request = profile
    ? { ...requestFor(flow, plan), model: { profile, concurrency, budgetTokens } }
    : requestFor(flow, { ...plan, misbehave, recorded });
  const leaving = new AbortController();
  const unsubscribe = useDraft.subscribe((draft) => draft.game.id !== game.id && leaving.abort());
  const onProgress = ({ report, done }: Progress): void => {
    if (done) addResult({ report, flow, label: new Date().toTimeString().slice(0, 5) });
    useLab.setState({ running: done ? undefined : { total: plan.runs, soFar: report } });
  };
  useLab.setState({ running: { total: plan.runs } });
  try {
    if (!profile || (await agreesToCost(request)))
      await api.stream('/api/playtest/start', request, onProgress, leaving.signal);
  } catch (error) {
    toastError(error);
  } finally {
    unsubscribe();
    useLab.setState({ running: undefined });
  }
}

export function cancelPlaytest(): void {
  api.post('/api/playtest/cancel', { game: useDraft.getState().game.id }).catch(toastError);
}

export function revealNode(name: NodeName, field?: string): void {
  const node = findNode(useDraft.getState().flow, name);
  if (node) reveal({ nodeKey: node.key, field });
}

/** Puts the finding's shortest run in the debugger, as it went in the game that was tested. */
export async function debugFinding(
  finding: Finding,
  { settings }: Report,
  flow = useDraft.getState().flow,
): Promise<void> {
  try {
    const repeat = { ...requestFor(flow, settings), seed: finding.seed };
    await openRun(finding.run ?? (await api.post<{ run: string }>('/api/playtest/repeat', repeat)).run);
    showDockTab('step');
    revealNode(finding.node);
  } catch (error) {
    toastError(error);
  }
}

export function saveReport(report: Report): void {
  download(
    new Blob([JSON.stringify(report)], { type: 'application/json' }),
    `${useDraft.getState().game.name}-playtest.json`,
  );
}

/** Several files are the shards of one playtest. */
export async function loadReports(files: readonly File[]): Promise<void> {
  try {
    const reports = await Promise.all(
      files.map(async (file) => [file.name, readReport(await file.text(), file.name)] as const),
    );
    if (reports[0]) addResult({ report: mergeShards(reports), label: reports[0][0] });
  } catch (error) {
    toastError(error);
  }
}
