import { phrase, UserError } from '../phrase.ts';
import { escapeRules } from './escape/index.ts';
import type { GameRules } from './rules.ts';
import { werewolfRules } from './werewolf/index.ts';

const GAMES = new Map<string, GameRules>([
  ['escape', escapeRules],
  ['werewolf', werewolfRules],
]);

export const GAME_NAMES: readonly string[] = [...GAMES.keys()];

export function rulesOf(name: string): GameRules {
  const rules = GAMES.get(name);
  if (rules) return rules;
  throw new UserError(
    phrase(
      `There is no game called "${name}".`,
      `没有名为 "${name}" 的游戏。`,
      `"${name}" というゲームはありません。`,
    ),
  );
}
