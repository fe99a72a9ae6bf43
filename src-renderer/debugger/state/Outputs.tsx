import { useMemo, type ReactNode } from 'react';
import type { OutputId } from '../../../shared/flow/types.ts';
import { fromPlain } from '../../../shared/python/plain.ts';
import { isDict, sameValue, type Dict, type Value } from '../../../shared/python/value.ts';
import { programOf } from '../../../shared/runtime/program.ts';
import { latestGame, type Snapshot } from '../../../shared/runtime/snapshot.ts';
import { useDraft } from '../../app/draft.ts';
import { ValueTree } from '../../code/ValueTree.tsx';
import { Switch, useText } from '../../ui/index.ts';
import { editOutput } from '../actions.ts';
import { words } from '../messages.ts';
import { Part } from '../step/Part.tsx';
import { isStepHidden, updateRun, useRun, type ShownRun } from '../store.ts';

function HiddenState({ run }: { readonly run: ShownRun }): ReactNode {
  const t = useText();
  const cursor = useRun((state) => state.cursor);
  const spoilers = useRun((state) => state.viewer === 'all');
  const game = latestGame(run.history.snapshotAt(cursor));
  const state = useMemo(() => (spoilers && game ? fromPlain(game.state) : undefined), [game, spoilers]);
  if (!game) return null;
  return (
    <>
      <div className="row state-spoilers">
        <Switch
          label={t(words.spoilers)}
          checked={spoilers}
          onChange={(on) => updateRun({ viewer: on ? 'all' : 'player' })}
        />
        {!spoilers && <p className="muted">{t(words.hiddenStateHint)}</p>}
      </div>
      {state !== undefined && (
        <Part title={t(words.hiddenState)}>
          <ValueTree value={state} label={t(words.hiddenState)} />
        </Part>
      )}
    </>
  );
}

function OutputTree({ run, snapshot }: { readonly run: ShownRun; readonly snapshot: Snapshot }): ReactNode {
  const t = useText();
  const flow = useDraft((draft) => draft.flow);
  const hidden = useRun((state) => isStepHidden(state, snapshot.step));
  // What a Data node starts with is state too, and worth changing before its first write.
  const withInitials = (outputs: Snapshot['outputs']): Dict => {
    const all = new Map<OutputId, Value>(outputs);
    for (const { id, unwritten, appended } of programOf(flow).outputs.values()) {
      if (!appended && unwritten !== undefined && !all.has(id) && !run.hiddenOutputs.has(id))
        all.set(id, unwritten);
    }
    return all;
  };
  const outputs = withInitials(snapshot.outputs);
  const edit = (edited: Value): void => {
    const [id, value] =
      (isDict(edited) && [...edited].find(([key, item]) => !sameValue(item, outputs.get(key)))) || [];
    if (id !== undefined && value !== undefined) void editOutput(id, value);
  };
  if (outputs.size === 0) return <p className="muted">{t(words.noOutputs)}</p>;
  // What did not change across a hidden step would tell what the other seat's view held.
  const previous = hidden ? undefined : withInitials(run.history.snapshotAt(snapshot.step - 1).outputs);
  return (
    <>
      <ValueTree value={outputs} previous={previous} label={t(words.outputs)} openDepth={2} onEdit={edit} />
      <p className="muted">{t(words.editHint)}</p>
    </>
  );
}

export function Outputs(): ReactNode {
  const t = useText();
  const run = useRun((state) => state.run);
  const snapshot = useRun((state) => state.snapshot);
  return (
    <>
      {run && <HiddenState run={run} />}
      <Part title={t(words.outputs)}>
        {run && snapshot ? (
          <OutputTree run={run} snapshot={snapshot} />
        ) : (
          <p className="muted">{t(words.noOutputs)}</p>
        )}
      </Part>
    </>
  );
}
