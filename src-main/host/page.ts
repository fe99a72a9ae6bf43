import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { Hono, type MiddlewareHandler } from 'hono';
import { NONCE, secureHeaders, type SecureHeadersVariables } from 'hono/secure-headers';
import { packageRoot } from './paths.ts';

const CONTENT_TYPES: Record<string, string> = {
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** The page may run only the host's own files, and talk only to the host. */
export function strictHeaders(): MiddlewareHandler {
  return secureHeaders({
    contentSecurityPolicy: {
      defaultSrc: ["'none'"],
      scriptSrc: ["'self'"],
      styleSrc: ["'self'", NONCE],
      imgSrc: ["'self'", 'data:', 'blob:'],
      connectSrc: ["'self'"],
      workerSrc: ["'self'"],
      baseUri: ["'none'"],
      formAction: ["'none'"],
      frameAncestors: ["'none'"],
    },
    xFrameOptions: 'DENY',
    strictTransportSecurity: false,
  });
}

/** The built editor: one flat folder, so a name can never lead out of it. */
export function pageRoutes(): Hono<{ Variables: SecureHeadersVariables }> {
  const dir = join(packageRoot(), 'dist/editor');
  return new Hono<{ Variables: SecureHeadersVariables }>()
    .get('/', async (c) => {
      if (!new URL(c.req.url).pathname.endsWith('/')) return c.redirect(`${c.req.path}/`);
      const html = await readFile(join(dir, 'index.html'), 'utf8');
      return c.html(html.replace('STYLE_NONCE', c.get('secureHeadersNonce') ?? ''));
    })
    .get('/:name', async (c) => {
      const name = c.req.param('name');
      const type = /^[\w-]+\.\w+$/.test(name) && CONTENT_TYPES[extname(name)];
      const bytes = type && (await readFile(join(dir, name)).catch(() => undefined));
      return bytes ? c.body(bytes, 200, { 'Content-Type': type }) : c.notFound();
    });
}
