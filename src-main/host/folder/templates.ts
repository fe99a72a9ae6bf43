import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nearMatch, suggesting } from '../../../shared/flow/near.ts';
import { OUTPUT_FOLDER } from '../../../shared/flow/paths.ts';
import { joinPhrases, phrase, UserError, type Phrase } from '../../../shared/phrase.ts';
import { packageRoot } from '../paths.ts';
import { writing } from './system-error.ts';

export const TEMPLATES = [
  'blank',
  'adventure',
  'escape-room',
  'detective',
  'escape-unite',
  'werewolf',
] as const;
export type Template = (typeof TEMPLATES)[number];

/** What a file manager leaves in a folder that its user sees as empty. */
export const CLUTTER = new Set(['.DS_Store', 'Thumbs.db', 'desktop.ini']);

/** Why this names no template, if it doesn't. */
export function templateFault(name: string): Phrase | undefined {
  if (TEMPLATES.includes(name as Template)) return undefined;
  const list = TEMPLATES.join(', ');
  return joinPhrases([
    suggesting(
      phrase(
        `There is no template "${name}".`,
        `没有名为“${name}”的模板。`,
        `テンプレート「${name}」はありません。`,
      ),
      nearMatch(name, TEMPLATES),
    ),
    phrase(`The templates are ${list}.`, `可用的模板：${list}。`, `テンプレート: ${list}。`),
  ]);
}

/** By hand, since `cpSync` can't read the desktop app's archive. */
function copyFolder(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    // Someone may have played the template where it lies.
    if (entry.name.startsWith('.') || entry.name === OUTPUT_FOLDER) continue;
    if (entry.isDirectory()) copyFolder(join(from, entry.name), join(to, entry.name));
    else writeFileSync(join(to, entry.name), readFileSync(join(from, entry.name)));
  }
}

/** Copies a template into a folder that is new or empty. */
export function createGame(template: string, dir: string): void {
  const fault = templateFault(template);
  if (fault) throw new UserError(fault);
  writing(dir, () => {
    if (
      existsSync(dir) &&
      (!statSync(dir).isDirectory() || readdirSync(dir).some((name) => !CLUTTER.has(name)))
    ) {
      throw new UserError(
        phrase(
          `${dir} is not empty. Choose a new or empty folder.`,
          `${dir} 不是空文件夹。请选择新的或空的文件夹。`,
          `${dir} は空ではありません。新しいフォルダーか空のフォルダーを選んでください。`,
        ),
      );
    }
    copyFolder(join(packageRoot(), 'examples', template), dir);
  });
}
