import type { Command } from '../app/commands.ts';
import { startPlaytest } from './actions.ts';
import { words } from './messages.ts';
import { reportOf, useLab } from './store.ts';

export const PLAYTEST_COMMANDS: readonly Command[] = [
  {
    id: 'playtest.start',
    title: words.start,
    group: 'run',
    run: startPlaytest,
    enabled: () => !useLab.getState().running,
  },
  {
    id: 'playtest.coverage',
    title: words.toggleCoverage,
    group: 'view',
    run: () => useLab.setState(({ showsCoverage }) => ({ showsCoverage: !showsCoverage })),
    enabled: () => reportOf(useLab.getState()) !== undefined,
  },
];
