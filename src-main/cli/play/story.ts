// A run as its player reads it in a terminal.
import type { Flow } from '../../../shared/flow/types.ts';
import type { Viewer } from '../../../shared/games/rules.ts';
import { stringifyJson } from '../../../shared/python/json.ts';
import type { Try } from '../../../shared/runtime/ask-model.ts';
import type { History, Moment } from '../../../shared/runtime/history.ts';
import { passagesOf, type Audience } from '../../../shared/runtime/present.ts';
import type { Passage } from '../../../shared/runtime/scene.ts';
import { isHidden } from '../../../shared/runtime/secrecy.ts';
import type { Spending } from '../../../shared/runtime/spending.ts';
import { Teller } from '../../../shared/runtime/teller.ts';
import { printable } from '../terminal.ts';

const RECAP_PASSAGES = 4;

export function note(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function describeTry({ node, reason, waitMs }: Try): string {
  return `${node}: ${reason.en}${waitMs === undefined ? '' : ` Trying again in ${Math.ceil(waitMs / 100) / 10} s.`}`;
}

export function describeSpending({ calls, tokens, cost }: Spending): string {
  const price = cost === undefined ? '' : `, costing ${Number(cost.toPrecision(3))}`;
  return `${calls} model call${calls === 1 ? '' : 's'}, ${tokens} tokens${price}.`;
}

export class StoryPrinter {
  private readonly audience: Audience;
  private inEvents = false;

  constructor(
    private readonly flow: Flow,
    viewer: Viewer,
  ) {
    this.audience = { viewer, language: 'en' };
  }

  /** The title and introduction, and for a resumed run its last few passages. */
  open(history: History): void {
    const { title, intro, passages } = new Teller(this.flow, history, this.audience).sceneAt(
      history.head.step,
    );
    if (title) this.paragraph(`== ${title} ==`);
    if (intro && history.head.step === 0) this.paragraph(intro);
    for (const passage of passages.slice(-RECAP_PASSAGES)) this.passage(passage);
  }

  step(moment: Moment): void {
    const { step } = moment;
    if (this.audience.viewer === 'all' && step.messages && step.write && isHidden(moment)) {
      this.paragraph(`[${step.node}] ${stringifyJson(step.write.value)}`);
    }
    for (const passage of passagesOf(this.flow, moment, this.audience)) this.passage(passage);
  }

  paragraph(text: string): void {
    this.endEvents();
    process.stdout.write(`${printable(text)}\n\n`);
  }

  /** A game's events stand close together, with one blank line after the last. */
  endEvents(): void {
    if (this.inEvents) process.stdout.write('\n');
    this.inEvents = false;
  }

  private passage({ kind, text, standIn }: Passage): void {
    if (kind === 'event') {
      this.inEvents = true;
      process.stdout.write(`${printable(text)}\n`);
    } else if (kind === 'answer') this.paragraph(`> ${text}`);
    else this.paragraph(standIn === 'fallback' ? `${text} (the author's fallback)` : text);
  }
}
