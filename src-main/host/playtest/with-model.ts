// A model's runs wait on the network, not on the processor, so they share the main thread and one budget.
import type { ModelSetup } from '../../../shared/models/setup.ts';
import type { Entry } from '../../../shared/runtime/journal.ts';
import { findingOf } from '../../../shared/runtime/playtest/finding.ts';
import { addReports, isShorter } from '../../../shared/runtime/playtest/merge.ts';
import { runsOf, seedOf } from '../../../shared/runtime/playtest/plan.ts';
import type { Played } from '../../../shared/runtime/playtest/play.ts';
import type { Finding, Report } from '../../../shared/runtime/playtest/report.ts';
import { type Playtest, settingsOf } from '../../../shared/runtime/playtest/setup.ts';
import { Tally } from '../../../shared/runtime/playtest/tally.ts';
import { type Estimate, estimateFrom } from '../../../shared/runtime/playtest/tokens.ts';
import { Spending } from '../../../shared/runtime/spending.ts';
import { keepRun } from './keep.ts';
import { rehearseOnThreads, type Watch } from './pool.ts';

const REHEARSED_FOR_ESTIMATE = 30;
/** With a wrong key or address every run would fail alike. */
const FAILURES_BEFORE_ANY_REPLY = 3;

export async function estimate(
  playtest: Playtest,
  model: ModelSetup,
  signal: AbortSignal,
): Promise<Estimate> {
  const runs = runsOf(playtest.plan);
  const plan = { ...playtest.plan, runs: REHEARSED_FOR_ESTIMATE, shard: undefined, rules: [] };
  return estimateFrom(await rehearseOnThreads({ ...playtest, plan }, { signal }, 1), runs, model);
}

/** Plays with a real model. The shortest run of each finding is kept among the game's runs. */
export async function playWithModel(
  dir: string,
  playtest: Playtest,
  model: ModelSetup,
  concurrency: number,
  watch: Watch,
): Promise<Report> {
  const { flow, start, plan } = playtest;
  const { signal, onProgress } = watch;
  const tally = new Tally(
    { flow, start, plan, model, signal, spending: new Spending() },
    settingsOf(playtest, model.name),
  );
  const none = tally.report();
  const shortest = new Map<string, { finding: Finding; played: Played; entries: Entry[] }>();
  let stopped: Report['stopped'];
  let hasReplied = false;
  let unanswered = 0;
  let next = 0;

  const work = async (): Promise<void> => {
    while (next < runsOf(plan) && !stopped) {
      const entries: Entry[] = [];
      const played = await tally.play(seedOf(plan, next++), (entry) => {
        entries.push(entry);
        hasReplied ||= 'reply' in entry && entry.reply !== undefined;
        if (entry.kind === 'step' && entry.source === 'model') onProgress?.(addReports(none, tally.report()));
      });
      const finding = findingOf(played);
      const earlier = finding && shortest.get(finding.cause);
      if (finding && (!earlier || isShorter(finding, earlier.finding)))
        shortest.set(finding.cause, { finding, played, entries });
      const { status } = played.outcome;
      if (status === 'stopped' || status === 'budget') stopped ??= status === 'budget' ? status : 'cancelled';
      if (
        !hasReplied &&
        entries.some(({ kind }) => kind === 'try') &&
        ++unanswered >= FAILURES_BEFORE_ANY_REPLY
      )
        stopped ??= 'model';
    }
  };
  await Promise.all(Array.from({ length: concurrency }, work));

  const report = addReports(none, tally.report());
  const withRun = (finding: Finding): Finding => {
    const kept = shortest.get(finding.cause);
    return { ...finding, run: kept && keepRun(dir, playtest, kept.played, kept.entries) };
  };
  return {
    ...report,
    failures: report.failures.map(withRun),
    loops: report.loops.map(withRun),
    stopped: report.runs < runsOf(plan) ? stopped : undefined,
  };
}
