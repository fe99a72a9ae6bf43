import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { groupBy } from '../../../shared/flow/memo.ts';
import { exitsOf, nameOf, pathsReadBy } from '../../../shared/flow/node.ts';
import { cleanPath, fold, META_FILE } from '../../../shared/flow/paths.ts';
import { readFlow, refuseIncomplete } from '../../../shared/flow/read.ts';
import { cannotRead, sourceOf } from '../../../shared/flow/source.ts';
import type { Flow, FlowNode } from '../../../shared/flow/types.ts';
import { phrase, UserError } from '../../../shared/phrase.ts';
import { entriesOf, readFolder } from './read.ts';
import { causeOf } from './system-error.ts';

function flowIn(dir: string): Flow {
  const { texts, unreadable } = readFolder(dir);
  return readFlow(texts, unreadable);
}

/** The files that make a folder a game, the unreadable ones among them too. */
function gameFiles(flow: Flow): string[] {
  return [
    ...sourceOf(flow.source).nodeFiles.map((file) => file.path),
    ...[...flow.unreadable].filter(([, problem]) => problem.severity === 'error').map(([path]) => path),
    ...[...flow.source.keys()].filter((path) => fold(path) === META_FILE),
  ];
}

/** The folders, from `dir`, of the games under its `config/`. Their nodes' own paths tell where a game's top is. */
function gamesInConfig(flow: Flow, config: string): string[] {
  const files = gameFiles(flow);
  if (files.length === 0 || files.some((path) => !path.startsWith(config))) return [''];
  const present = new Set([...flow.source.keys(), ...flow.unreadable.keys()].map(fold));
  const found = (nodes: readonly FlowNode[], top: string): number =>
    nodes.flatMap(pathsReadBy).filter((path) => present.has(fold(top + (cleanPath(path) ?? '')))).length;
  const childOf = (path = ''): string => config + (/^[^/]+\//.exec(path.slice(config.length))?.[0] ?? '');
  const nodesByChild = groupBy(flow.nodes, (node) => childOf(node.file));

  const topOf = (child: string): string => {
    if (present.has(fold(child + META_FILE))) return child;
    const nodes = nodesByChild.get(child) ?? [];
    const names = new Set(nodes.map(nameOf));
    const others = new Set(flow.nodes.map(nameOf).filter((name) => !names.has(name)));
    const leadsOut = nodes.some((node) => exitsOf(node).some(({ target }) => target && others.has(target)));
    const tops = leadsOut ? [config, ''] : [child, config, ''];
    return tops.reduce((best, top) => (found(nodes, top) > found(nodes, best) ? top : best));
  };
  const tops = [...new Set(files.map(childOf))].map((child) => ({ child, top: topOf(child) }));
  const whole = tops.find(({ child, top }) => top !== child);
  return whole ? [whole.top] : tops.map(({ top }) => top).sort();
}

function survey(given: string): { dirs: string[]; flow: Flow } {
  let dir = resolve(given);
  try {
    // People drop in modules.json, and mean the game.
    if (!statSync(dir).isDirectory() && /\.json$/i.test(dir)) dir = dirname(dir);
    statSync(join(dir, '/'));
  } catch (error) {
    throw new UserError(cannotRead(given, causeOf(error)));
  }
  const flow = flowIn(dir);
  const config = entriesOf(dir).find((entry) => entry.isDirectory() && fold(entry.name) === 'config');
  let tops = [''];
  if (config) tops = gamesInConfig(flow, `${config.name}/`);
  else if (fold(basename(dir)) === 'config' && gameFiles(flow).every((path) => path.includes('/'))) {
    tops = gamesInConfig(flow, '');
  }
  return { dirs: gameFiles(flow).length === 0 ? [] : tops.map((top) => resolve(dir, top)), flow };
}

/** The games that a folder stands for: itself, the one or several in its `config/`, or none. */
export function findGames(dir: string): string[] {
  return survey(dir).dirs;
}

/** The one game that a folder stands for, however broken. Throws a `UserError` if there is none, or several. */
export function openFlow(given: string): { dir: string; flow: Flow } {
  const { dirs, flow } = survey(given);
  const [dir] = dirs;
  if (dir === undefined) {
    throw new UserError(
      phrase(
        `There is no game in ${given}: no JSON file there holds nodes. Make one with "playgraph new blank DIR".`,
        `${given} 中没有游戏：没有任何 JSON 文件含有节点。可以用“playgraph new blank DIR”新建一个。`,
        `${given} にゲームがありません。ノードを含む JSON ファイルが見つかりません。「playgraph new blank DIR」で作成できます。`,
      ),
    );
  }
  if (dirs.length > 1) {
    const list = dirs.map((each) => `\n  ${each}`).join('');
    throw new UserError(
      phrase(
        `${given} holds several games. Choose one:${list}`,
        `${given} 中有多个游戏，请选择一个：${list}`,
        `${given} には複数のゲームがあります。1 つ選んでください:${list}`,
      ),
    );
  }
  return { dir, flow: dir === resolve(given) ? flow : flowIn(dir) };
}

/** The game, ready to play: as `openFlow`, but an unreadable file of nodes or `playgraph.json` is an error. */
export function loadFlow(given: string): { dir: string; flow: Flow } {
  const game = openFlow(given);
  refuseIncomplete(game.flow);
  return game;
}
