import { nameOf } from '../../flow/node.ts';
import type { NodeName } from '../../flow/types.ts';
import { rulesOf } from '../../games/index.ts';
import type { Usage } from '../../models/types.ts';
import type { Entry } from '../journal.ts';
import { latestGame, type Step } from '../snapshot.ts';
import { findingOf } from './finding.ts';
import { addFindings } from './merge.ts';
import { type Played, playRun, type Table } from './play.ts';
import { type Count, type Finding, type Report, REPORT_VERSION, type Settings } from './report.ts';
import { estimateUsage } from './tokens.ts';

function bump<Key>(counts: Map<Key, number>, key: Key, by = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + by);
}

function listed(counts: ReadonlyMap<string, number>): Count[] {
  return Array.from(counts, ([name, count]) => ({ name, count }));
}

/** Plays runs and counts what happens in them. It keeps nothing of a run but the counts. */
export class Tally {
  private readonly totals = { runs: 0, finished: 0, failed: 0, limit: 0, steps: 0 };
  private readonly usage = {
    calls: 0,
    inputTokens: 0,
    outputTokens: 0,
    cost: undefined as number | undefined,
  };
  /** By node, then by where it led: null for the end, undefined for a failure. */
  private readonly exits = new Map<NodeName, Map<NodeName | null | undefined, number>>();
  private readonly endings = new Map<string, number>();
  private readonly trials = new Map<string, number>();
  private readonly successes = new Map<string, number>();
  private readonly spreads = new Map<string, { total: number; values: Map<number, number> }>();
  private readonly findings = { failures: new Map<string, Finding>(), loops: new Map<string, Finding>() };
  private readonly rules;

  constructor(
    private readonly table: Table,
    private readonly settings: Settings,
  ) {
    this.rules = new Map(
      table.plan.rules.map((rule) => [
        rule,
        { expression: rule.expression, when: rule.when, checked: 0, broken: 0 },
      ]),
    );
  }

  /** A run that is stopped from outside counts only for its coverage and for what it used. */
  async play(seed: number, onEntry?: (entry: Entry) => void): Promise<Played> {
    let tokens = 0;
    const spend = (usage: Usage | undefined): void => {
      this.usage.calls++;
      if (!usage) return;
      this.usage.inputTokens += usage.inputTokens;
      this.usage.outputTokens += usage.outputTokens;
      if (usage.cost !== undefined) this.usage.cost = (this.usage.cost ?? 0) + usage.cost;
      tokens += usage.inputTokens + usage.outputTokens;
    };
    const played = await playRun(this.table, seed, {
      onTry: (attempt) => {
        spend(attempt.usage);
        onEntry?.(attempt);
      },
      onStep: (step) => {
        this.countExit(step.node, step.next);
        if (step.messages && step.source !== 'fallback') spend(step.usage ?? this.estimate(step));
        onEntry?.(step);
      },
    });
    if (played.outcome.status !== 'stopped' && played.outcome.status !== 'budget') this.count(played, tokens);
    return played;
  }

  /** Lists come in no set order until the report is added to another. */
  report(): Report {
    const { flow, plan } = this.table;
    const names = [...new Set(flow.nodes.map(nameOf))];
    const nodes = names.map((name) => ({
      name,
      count: [...(this.exits.get(name)?.values() ?? [])].reduce((a, b) => a + b, 0),
    }));
    return {
      version: REPORT_VERSION,
      ...this.totals,
      unreached: nodes.filter(({ count }) => count === 0).map(({ name }) => name),
      failures: [...this.findings.failures.values()],
      loops: [...this.findings.loops.values()],
      rules: Array.from(this.rules.values(), (rule) => ({ ...rule })),
      endings: listed(this.endings),
      rates: Array.from(this.trials, ([name, of]) => ({ name, count: this.successes.get(name) ?? 0, of })),
      spreads: Array.from(this.spreads, ([name, { total, values }]) => ({
        name,
        total,
        values: [...values].sort(([a], [b]) => a - b),
      })),
      nodes,
      edges: [...this.exits].flatMap(([from, exits]) =>
        [...exits].flatMap(([to, count]) => (to ? { name: `${from}>${to}`, count } : [])),
      ),
      usage: { ...this.usage },
      settings: this.settings,
      shards: plan.shard && plan.shard.of > 1 ? { have: [plan.shard.index], of: plan.shard.of } : undefined,
    };
  }

  /** The budget is charged too, or a server that reports no usage could run up any bill. */
  private estimate(step: Step): Usage {
    const { flow, model, spending } = this.table;
    const usage = estimateUsage(flow, step, model?.prices);
    spending?.add({ usage, ms: 0 });
    return usage;
  }

  private countExit(node: NodeName, next: NodeName | null | undefined): void {
    let exits = this.exits.get(node);
    if (!exits) this.exits.set(node, (exits = new Map()));
    bump(exits, next);
  }

  private count(played: Played, tokens: number): void {
    const { outcome, broken, last } = played;
    const status =
      broken || outcome.status === 'failed' ? 'failed' : outcome.status === 'limit' ? 'limit' : 'finished';
    this.totals.runs++;
    this.totals[status]++;
    this.totals.steps += outcome.snapshot.step;
    this.measure('steps', outcome.snapshot.step);
    this.measure('tokens', tokens);
    if (outcome.status === 'failed') this.countExit(outcome.error.failure.node, undefined);
    for (const [rule, counts] of this.rules) {
      counts.checked += Number(played.checked.has(rule));
      counts.broken += Number(rule === broken?.rule);
    }
    const finding = findingOf(played);
    if (finding) {
      const group = this.findings[status === 'limit' ? 'loops' : 'failures'];
      const earlier = group.get(finding.cause);
      group.set(finding.cause, earlier ? addFindings(earlier, finding) : finding);
    } else if (last) this.countEnding(played, last);
  }

  private countEnding({ outcome }: Played, last: Step): void {
    const game = latestGame(outcome.snapshot);
    if (!game)
      return bump(this.endings, last.value === undefined ? last.node : `${last.node}: ${last.value}`);
    const { ending, rates, counts } = rulesOf(game.name).result(game.state);
    bump(this.endings, ending);
    // Seats of one role win or lose together, so a run is one trial for each name.
    for (const [name, success] of new Map(rates)) {
      bump(this.trials, name);
      bump(this.successes, name, Number(success));
    }
    for (const [name, value] of Object.entries(counts)) this.measure(name, value);
  }

  private measure(name: string, value: number): void {
    let spread = this.spreads.get(name);
    if (!spread) this.spreads.set(name, (spread = { total: 0, values: new Map() }));
    spread.total += value;
    bump(spread.values, value > 100 ? Number(value.toPrecision(2)) : value);
  }
}
