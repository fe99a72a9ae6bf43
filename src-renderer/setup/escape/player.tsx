import { useMemo, type ReactNode } from 'react';
import { setFile } from '../../../shared/flow/edit.ts';
import type { Flow } from '../../../shared/flow/types.ts';
import { isDict, withKey } from '../../../shared/python/value.ts';
import { edit, useDraft } from '../../app/draft.ts';
import { goLiveFrom } from '../../debugger/actions.ts';
import { useRun } from '../../debugger/store.ts';
import { HandoverContext, type Player } from '../../stage/escape/handover.ts';

/** Where the template keeps its choice of player. */
const SETTINGS_FILE = 'settings.json';

export function playerOf({ files }: Flow): Player | undefined {
  const settings = files.get(SETTINGS_FILE);
  const player = isDict(settings) && settings.get('player');
  return player === 'model' || player === 'person' ? player : undefined;
}

export function setPlayer(player: Player): void {
  edit((flow) => {
    const settings = flow.files.get(SETTINGS_FILE);
    return isDict(settings) ? setFile(flow, SETTINGS_FILE, withKey(settings, 'player', player)) : flow;
  });
}

function handTo(player: Player): void {
  const { run, cursor } = useRun.getState();
  // From the last move, so that the flow asks anew whose turn it is.
  const moved = run?.history.steps.slice(0, cursor).findLast(({ game }) => game);
  setPlayer(player);
  if (moved) void goLiveFrom(moved.step);
}

/** Lets the stage inside it pass an escape room between the model and the person. */
export function EscapeHandover({ children }: { readonly children: ReactNode }): ReactNode {
  const player = useDraft(({ flow }) => playerOf(flow));
  const handover = useMemo(() => player && { player, handTo }, [player]);
  return <HandoverContext value={handover}>{children}</HandoverContext>;
}
