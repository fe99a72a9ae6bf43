import type { Command } from '../app/commands.ts';
import { pause, play, restart, scrubTo, serve, stepBack, stepForward, stop } from './actions.ts';
import { words } from './messages.ts';
import { useRun } from './store.ts';

const hasRun = (): boolean => useRun.getState().run !== undefined;
const isRunning = (): boolean => useRun.getState().phase === 'running';

export const RUN_COMMANDS: readonly Command[] = [
  // Always enabled: left to the browser, F5 would reload the page.
  { id: 'run.play', title: words.run, group: 'run', shortcut: ['F5', 'Mod+Enter'], run: play },
  { id: 'run.pause', title: words.pause, group: 'run', shortcut: 'F6', run: pause, enabled: isRunning },
  { id: 'run.step', title: words.step, group: 'run', shortcut: 'F10', run: stepForward },
  { id: 'run.back', title: words.stepBack, group: 'run', shortcut: 'F7', run: stepBack, enabled: hasRun },
  { id: 'run.latest', title: words.toLatest, group: 'run', run: () => scrubTo(Infinity), enabled: hasRun },
  { id: 'run.stop', title: words.stop, group: 'run', shortcut: 'Shift+F5', run: stop },
  { id: 'run.restart', title: words.restart, group: 'run', shortcut: 'Mod+Shift+F5', run: restart },
  {
    id: 'run.serve',
    title: words.serve,
    group: 'run',
    run: () => serve(useRun.getState().bridgeUrl === undefined),
  },
];
