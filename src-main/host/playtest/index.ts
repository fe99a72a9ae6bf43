import { Hono } from 'hono';
import * as z from 'zod';
import { readFlow } from '../../../shared/flow/read.ts';
import type { ModelSetup } from '../../../shared/models/setup.ts';
import { MAX_CONCURRENCY, MAX_RUNS } from '../../../shared/runtime/playtest/plan.ts';
import type { Progress } from '../../../shared/runtime/playtest/report.ts';
import type { Playtest } from '../../../shared/runtime/playtest/setup.ts';
import type { HostContext } from '../context.ts';
import { gameTextsSchema, readBody, streamLines } from '../http.ts';
import { modelFor } from '../models/index.ts';
import { repeatRun } from './keep.ts';
import { rehearseOnThreads, type Watch } from './pool.ts';
import { preparePlaytest } from './prepare.ts';
import { estimate, playWithModel } from './with-model.ts';

const PROGRESS_MS = 250;

const request = z.object({
  game: z.string(),
  texts: gameTextsSchema,
  plan: z.object({
    runs: z.int().min(1).max(MAX_RUNS),
    seed: z.int(),
    maxSteps: z.int().min(1),
    misbehave: z.number().min(0).max(1).optional(),
    recorded: z.boolean().optional(),
  }),
});

const modelRequest = z.object({
  profile: z.string(),
  concurrency: z.int().min(1).max(MAX_CONCURRENCY),
  budgetTokens: z.int().min(1),
});

export function playtestRoutes(host: HostContext): Hono {
  const running = new Map<string, AbortController>();
  host.onClose(() => running.forEach((stop) => stop.abort()));

  const prepare = ({ game, texts, plan }: z.output<typeof request>): [dir: string, Playtest] => {
    const dir = host.folderOf(game);
    return [dir, preparePlaytest(dir, readFlow(texts), { ...plan, rules: [] })];
  };
  const setupOf = async ({ profile, budgetTokens }: z.output<typeof modelRequest>): Promise<ModelSetup> => {
    const setup = (await modelFor(host, profile)) as ModelSetup;
    return { ...setup, budget: { ...setup.budget, tokens: budgetTokens } };
  };

  return new Hono()
    .post('/start', async (c) => {
      const body = await readBody(c, request.extend({ model: modelRequest.optional() }));
      const [dir, playtest] = prepare(body);
      const stop = new AbortController();
      running.get(dir)?.abort();
      running.set(dir, stop);
      return streamLines<Progress>(c, async (send, gone) => {
        gone.addEventListener('abort', () => stop.abort());
        let sentAt = 0;
        const watch: Watch = {
          signal: stop.signal,
          onProgress(report) {
            if (Date.now() - sentAt < PROGRESS_MS) return;
            sentAt = Date.now();
            send({ report, done: false });
          },
        };
        const report = body.model
          ? await playWithModel(dir, playtest, await setupOf(body.model), body.model.concurrency, watch)
          : await rehearseOnThreads(playtest, watch);
        send({ report, done: true });
      });
    })
    .post('/cancel', async (c) => {
      const { game } = await readBody(c, request.pick({ game: true }));
      running.get(host.folderOf(game))?.abort();
      return c.json({});
    })
    .post('/estimate', async (c) => {
      const body = await readBody(c, request.extend({ model: modelRequest }));
      return c.json(await estimate(prepare(body)[1], await setupOf(body.model), c.req.raw.signal));
    })
    .post('/repeat', async (c) => {
      const body = await readBody(c, request.extend({ seed: z.int() }));
      return c.json({ run: await repeatRun(...prepare(body), body.seed, c.req.raw.signal) });
    });
}
