import { useEffect, type ReactNode } from 'react';
import { useCommands } from '../app/commands.ts';
import { useDraft } from '../app/draft.ts';
import { serve } from './actions.ts';
import { RUN_COMMANDS } from './commands.ts';
import { useRun } from './store.ts';

const DRAFT_DELAY_MS = 300;

/** What the debugger does whether or not its panels show: offers its commands, and hands the bridge each new draft. */
export function Debugger(): ReactNode {
  const serving = useRun((state) => state.bridgeUrl !== undefined);
  const served = useDraft(({ flow }) => (serving ? flow : undefined));
  useCommands(RUN_COMMANDS);
  useEffect(() => {
    if (!served) return;
    const timer = setTimeout(() => void serve(true), DRAFT_DELAY_MS);
    return () => clearTimeout(timer);
  }, [served]);
  return null;
}
