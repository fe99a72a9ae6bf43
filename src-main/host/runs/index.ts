import { Hono } from 'hono';
import * as z from 'zod';
import { readFlow } from '../../../shared/flow/read.ts';
import type { ModelSetup } from '../../../shared/models/setup.ts';
import type { RunEvent } from '../../../shared/runtime/live.ts';
import type { HostContext } from '../context.ts';
import { gameTextsSchema, readBody, streamLines } from '../http.ts';
import { modelFor } from '../models/index.ts';
import { EditorBridge } from '../serve/editor-bridge.ts';
import { journalText, listRuns, nameRun } from './catalog.ts';
import { breakpointsSchema, orderSchema } from './order.ts';
import { Session } from './session.ts';
import { tryStep } from './trial.ts';

const ofGame = z.object({ game: z.string() });
const ofRun = ofGame.extend({ run: z.string() });
const draft = { texts: gameTextsSchema };

/** A trial's own choice of model wins over the node's. */
function withModel(setup: ModelSetup | undefined, model: string | undefined): ModelSetup | undefined {
  return setup && model
    ? { ...setup, name: model, model: (request) => setup.model({ ...request, model }) }
    : setup;
}

export function runRoutes(host: HostContext): Hono {
  const games = new Map<string, { session: Session; bridge: EditorBridge }>();
  const gameOf = (id: string): { session: Session; bridge: EditorBridge } => {
    const dir = host.folderOf(id);
    let game = games.get(dir);
    if (!game) {
      const session = new Session(host, dir);
      games.set(dir, (game = { session, bridge: new EditorBridge(session, host.settingsDir) }));
    }
    return game;
  };
  const leave = async ({ session, bridge }: { session: Session; bridge: EditorBridge }): Promise<void> => {
    await bridge.stop();
    await session.stop(true);
  };
  host.onClose(async () => void (await Promise.all([...games.values()].map(leave))));

  const routes = new Hono();
  const on = <Schema extends z.ZodType<{ game: string }>>(
    path: string,
    schema: Schema,
    act: (game: ReturnType<typeof gameOf>, body: z.output<Schema>, signal: AbortSignal) => unknown,
  ): void => {
    routes.post(path, async (c) => {
      const body = await readBody(c, schema);
      return c.json((await act(gameOf(body.game), body, c.req.raw.signal)) ?? {});
    });
  };

  routes.post('/watch', async (c) => {
    const game = gameOf((await readBody(c, ofGame)).game);
    const { session, bridge } = game;
    return streamLines<RunEvent>(c, async (send, gone) => {
      for (const event of session.greeting()) send(event);
      send({ type: 'serving', url: bridge.url });
      session.watchers.add(send);
      await new Promise((resolve) => gone.addEventListener('abort', resolve));
      session.watchers.delete(send);
      // Nobody is left to press Stop, and a model would go on being paid.
      if (session.watchers.size === 0) await leave(game);
    });
  });

  on('/go', ofGame.extend({ ...draft, order: orderSchema }), ({ session }, { texts, order }) =>
    session.go(readFlow(texts), order),
  );
  on('/pause', ofGame, ({ session }) => session.pause());
  on('/stop', ofGame.extend({ close: z.boolean() }), ({ session }, { close }) => session.stop(close));
  on('/breakpoints', ofGame.extend({ breakpoints: breakpointsSchema }), ({ session }, { breakpoints }) => {
    session.breakpoints = breakpoints;
  });
  on('/list', ofGame, ({ session }) => listRuns(session.dir));
  on('/open', ofRun, ({ session }, { run }) => session.open(run));
  on('/read', ofRun, ({ session }, { run }) => ({ journal: journalText(session.dir, run) }));
  on('/name', ofRun.extend({ name: z.string().max(200) }), ({ session }, { run, name }) =>
    nameRun(session.dir, run, name),
  );
  on('/delete', ofRun, ({ session }, { run }) => session.delete(run));
  on(
    '/try',
    ofRun.extend({
      ...draft,
      step: z.int().nonnegative(),
      profile: z.string().optional(),
      model: z.string().optional(),
    }),
    async ({ session }, { run, texts, step, profile, model }, signal) => {
      const setup = profile === undefined ? undefined : await modelFor(host, profile);
      const snapshot = session.recorderOf(run).history.snapshotAt(step);
      return tryStep(readFlow(texts), snapshot, withModel(setup, model), signal);
    },
  );
  on('/serve', ofGame.extend(draft), ({ bridge }, { texts }) => bridge.serve(readFlow(texts)));
  on('/unserve', ofGame, ({ bridge }) => bridge.stop());
  return routes;
}
