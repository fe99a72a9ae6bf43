import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { playerTexts } from '../../../shared/flow/export/index.ts';
import { nameOf } from '../../../shared/flow/node.ts';
import type { Flow } from '../../../shared/flow/types.ts';
import { packageRoot } from '../paths.ts';

function sha256(text: string): string {
  return createHash('sha256').update(text).digest('base64');
}

function playerFile(name: string): string {
  return readFileSync(join(packageRoot(), 'dist/player', name), 'utf8');
}

/** The game and its player in one page, which loads nothing and runs no script but its own. */
export function htmlOf(flow: Flow, name: string): string {
  const title = flow.meta.title || name;
  const texts = [...playerTexts({ ...flow, meta: { ...flow.meta, title } })];
  // Pages opened from disk share one storage. The id keeps games' saves apart, and outlives a change of prompts.
  const id = sha256(JSON.stringify([title, flow.nodes.map(nameOf).sort()]));
  const game = JSON.stringify({ version: 1, id, texts }).replaceAll('<', '\\u003c');
  // These occur only in the bundle's strings and patterns, where the escape means the same.
  const script = playerFile('player.js')
    .replace(/<(?=!--|\/?script)/gi, '\\x3c')
    .replace(/\r\n?/g, '\n');
  const style = playerFile('player.css').replace(/\r\n?/g, '\n');
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${sha256(script)}'`,
    `style-src 'sha256-${sha256(style)}'`,
    'img-src data:',
    'connect-src https: http:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>${title.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</title>
<style>${style}</style>
</head>
<body>
<div id="root"></div>
<noscript>This game needs JavaScript. Open the file in a browser.</noscript>
<script type="application/json" id="game">${game}</script>
<script>${script}</script>
<!-- The terms below cover the player, not the game.

${playerFile('licences.txt').replace(/--+!?>|<!--/g, '')}-->
</body>
</html>
`;
}
