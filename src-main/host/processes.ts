import { codeOf } from './folder/system-error.ts';

/** Whether a process has this id, another user's too. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
