import type { Flow } from '../../../shared/flow/types.ts';
import { autoAnswer } from '../../../shared/runtime/auto-player.ts';
import type { GivenAnswer, Outcome } from '../../../shared/runtime/driver.ts';
import { questionOf, statusOf } from '../../../shared/runtime/present.ts';
import type { Answer } from '../../../shared/runtime/scene.ts';
import { mustHide } from '../../../shared/runtime/secrecy.ts';
import type { PendingAnswer } from '../../../shared/runtime/step.ts';
import type { Recorder } from '../../host/runs/recorder.ts';
import type { Save } from '../../host/runs/save.ts';
import type { RehearsalOptions } from '../rehearsal-options.ts';
import { printLine, printStep } from './lines.ts';
import { Menu, menuText } from './menu.ts';
import type { PlayOptions, Replies } from './options.ts';
import { describeSpending, describeTry, note, StoryPrinter } from './story.ts';

export interface RunOptions extends PlayOptions, RehearsalOptions {
  readonly json?: boolean;
  readonly choose?: Answer[] | 'auto';
  readonly answers?: string;
  readonly resume?: boolean;
  readonly spoilers?: boolean;
}

/** The closing line's four statuses. A run that was interrupted waits to be resumed. */
const STATUS: Record<Outcome['status'], string> = {
  finished: 'finished',
  waiting: 'waiting',
  stopped: 'waiting',
  paused: 'waiting',
  limit: 'limit',
  budget: 'limit',
  failed: 'failed',
};

/** Plays one run at the terminal, or as JSON lines. */
export class TerminalRun {
  private readonly stop = new AbortController();
  private readonly menu: Menu;
  private readonly story: StoryPrinter | undefined;
  private readonly viewer: 'all' | 'player';
  private answered = 0;

  constructor(
    private readonly flow: Flow,
    private readonly run: Recorder,
    private readonly save: Save,
    private readonly options: RunOptions,
    private readonly answers: Answer[] | 'auto',
  ) {
    this.viewer = options.spoilers ? 'all' : 'player';
    this.story = options.json ? undefined : new StoryPrinter(flow, this.viewer);
    this.menu = new Menu(options.json ? process.stderr : process.stdout);
  }

  async play(replies: Replies): Promise<Outcome> {
    const { flow, run, story, viewer } = this;
    const interrupt = (): void => {
      this.stop.abort();
      this.menu.close();
    };
    process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
    if (!replies.model && flow.nodes.some(({ type }) => type === 'Chat')) {
      story?.paragraph(
        '(Rehearsal: no model is called, and the replies are stand-ins. Use --model for a real one.)',
      );
    }
    story?.open(run.history);
    try {
      return await run.play({
        ...replies,
        flow,
        maxSteps: this.options.maxSteps,
        signal: this.stop.signal,
        answer: (pending) => this.answer(pending),
        onTry: (attempt) => {
          if (!replies.scripted && !mustHide(run.history.head, viewer)) note(describeTry(attempt));
        },
        onStep: (step, before, after) => {
          if (story) story.step({ step, before, after });
          else printStep(step, run.history.tries.get(step.step)?.length);
          if (step.warning && !mustHide(before, viewer)) note(`warning: ${step.node}: ${step.warning.en}`);
        },
      });
    } finally {
      this.menu.close();
      process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    }
  }

  close(outcome: Outcome): void {
    const { story, flow, viewer } = this;
    const { spending, header } = this.run.history;
    const { snapshot } = outcome;
    const error = outcome.status === 'failed' ? outcome.error : undefined;
    const reason = 'reason' in outcome ? outcome.reason?.en : undefined;
    const status = STATUS[outcome.status];
    if (!story) {
      const { calls, inputTokens, outputTokens, cost } = spending;
      printLine({
        status,
        steps: snapshot.step,
        node: error?.failure.node,
        error: error?.message,
        reason,
        seed: this.options.replies === undefined ? header.seed : undefined,
        usage:
          calls > 0 && this.options.replies === undefined
            ? { calls, inputTokens, outputTokens, cost }
            : undefined,
      });
    } else {
      const line = statusOf(flow, snapshot, viewer);
      if (outcome.status === 'waiting' && !process.stdin.isTTY)
        story.paragraph(menuText(questionOf(outcome.pending), line));
      else if (status === 'finished' && line) story.paragraph(`[${line}]`);
      story.endEvents();
      const ending =
        status === 'finished' ? 'The end.' : `${reason ?? 'The run is waiting.'} Go on with --resume.`;
      const used =
        spending.calls > 0 && this.options.replies === undefined ? ` ${describeSpending(spending)}` : '';
      if (!error) process.stdout.write(`${ending} (${snapshot.step} steps, seed ${header.seed}.${used})\n`);
    }
    if (error) note(`error: ${error.message}`);
    process.exitCode = error ? 1 : 0;
  }

  private answer(pending: PendingAnswer): GivenAnswer | undefined | Promise<GivenAnswer | undefined> {
    if (this.answers === 'auto') return { answer: autoAnswer(pending), source: 'auto' };
    const answer = this.answers[this.answered++];
    if (answer) return { answer, source: 'script' };
    return process.stdin.isTTY ? this.askPerson(pending) : undefined;
  }

  private async askPerson(pending: PendingAnswer): Promise<GivenAnswer | undefined> {
    const { flow, snapshot } = pending;
    this.run.flush();
    this.save.writeOutputs(flow, snapshot.outputs);
    this.story?.endEvents();
    const answer = await this.menu.ask(questionOf(pending), statusOf(flow, snapshot, this.viewer));
    return answer && { answer, source: 'player' };
  }
}
