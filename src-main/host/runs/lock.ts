import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { phrase, UserError } from '../../../shared/phrase.ts';
import { privateFolder } from '../folder/inside.ts';
import { isRunning } from '../processes.ts';
import { readRecord, writeRecord } from './files.ts';

const ATTEMPTS = 4;

/** On Linux: when the process started, which tells a reused pid apart; null for one that is dead but not yet reaped. */
function birthOf(pid: number): string | null | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? null : fields[19];
  } catch {
    return undefined;
  }
}

function isAlive(pid: number, birth: unknown): boolean {
  return isRunning(pid) && birthOf(pid) === birth;
}

/** The pid behind another live claim. Claims of dead processes, or copied in with a folder, are cleared. */
function rivalIn(folder: string, own: string): number | undefined {
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    if (path === own || !name.endsWith('.json')) continue;
    const { pid, birth, folder: claimed } = readRecord(path);
    if (typeof pid === 'number' && pid > 0 && claimed === folder && isAlive(pid, birth)) return pid;
    rmSync(path, { force: true, recursive: true });
  }
  return undefined;
}

/**
 * Takes the right to write a game's save, and gives the function that returns it. Each process files its own
 * claim and then looks for others, so two that both find a dead holder can't both take over.
 */
export async function lockSave(dir: string): Promise<() => void> {
  const folder = privateFolder(dir, 'locks');
  const own = join(folder, `${process.pid}-${randomBytes(4).toString('hex')}.json`);
  const release = (): void => rmSync(own, { force: true });
  for (let attempt = 1; ; attempt++) {
    writeRecord(own, { pid: process.pid, birth: birthOf(process.pid), folder });
    const rival = rivalIn(folder, own);
    if (rival === undefined) return release;
    release();
    if (attempt === ATTEMPTS) {
      throw new UserError(
        phrase(
          `Another Playgraph (process ${rival}) is playing this game and holds the lock on its save. Stop that run first.`,
          `另一个 Playgraph（进程 ${rival}）正在运行此游戏并锁定了存档。请先停止它。`,
          `別の Playgraph（プロセス ${rival}）がこのゲームを実行中で、セーブをロックしています。先にそちらを停止してください。`,
        ),
      );
    }
    // Two that came at once have both stepped back; the luckier goes first.
    await sleep(Math.random() * 60);
  }
}
