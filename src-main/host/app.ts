import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { phrase, UserError, verbatim } from '../../shared/phrase.ts';
import type { HostContext } from './context.ts';
import { folderRoutes } from './editor/folder-routes.ts';
import { gameRoutes } from './editor/game-routes.ts';
import type { OpenGames } from './editor/open-games.ts';
import { sessionRoutes } from './editor/session-routes.ts';
import { describeError } from './errors.ts';
import { exportRoutes } from './export/index.ts';
import { guard } from './guard.ts';
import { modelRoutes } from './models/index.ts';
import { pageRoutes, strictHeaders } from './page.ts';
import { playtestRoutes } from './playtest/index.ts';
import { runRoutes } from './runs/index.ts';

const MAX_BODY_MB = 128;

const TOO_LARGE = phrase(
  `The request is larger than ${MAX_BODY_MB} MB.`,
  `请求超过了 ${MAX_BODY_MB} MB。`,
  `リクエストが ${MAX_BODY_MB} MB を超えています。`,
);

/** Every route of the host, behind the token. `start` is the folder that the page opens first. */
export function createApp(host: HostContext, games: OpenGames, token: string, start?: string): Hono {
  const api = new Hono()
    .route('/session', sessionRoutes(host, start))
    .route('/folders', folderRoutes())
    .route('/games', gameRoutes(host, games))
    .route('/models', modelRoutes(host))
    .route('/runs', runRoutes(host))
    .route('/playtest', playtestRoutes(host))
    .route('/export', exportRoutes(host));

  return new Hono({ strict: false })
    .use(strictHeaders(), guard(token))
    .use(bodyLimit({ maxSize: MAX_BODY_MB * 2 ** 20, onError: (c) => c.json({ error: TOO_LARGE }, 413) }))
    .use((c, next) => {
      c.header('Cache-Control', 'no-store');
      return next();
    })
    .route(`/${token}/api`, api)
    .route(`/${token}`, pageRoutes())
    .notFound((c) => c.json({ error: verbatim('404 Not Found') }, 404))
    .onError((error, c) => c.json({ error: describeError(error) }, error instanceof UserError ? 400 : 500));
}
