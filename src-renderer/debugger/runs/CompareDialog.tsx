import type { ReactNode } from 'react';
import type { OutputId } from '../../../shared/flow/types.ts';
import { stringifyJson } from '../../../shared/python/json.ts';
import { sameValue } from '../../../shared/python/value.ts';
import { stepDifference } from '../../../shared/runtime/replay.ts';
import { Dialog, Notice, useText } from '../../ui/index.ts';
import { words } from '../messages.ts';
import { Part } from '../step/Part.tsx';
import { StepLine } from '../step/StepLine.tsx';
import { isStepHidden, useRun, type ShownRun } from '../store.ts';
import { TextDiff } from './TextDiff.tsx';

export type NamedRun = ShownRun & { readonly name: string };

const STEPS_LISTED = 100;
const COMPARED_LENGTH = 20_000;

function sharedSteps({ history: left }: ShownRun, { history: right }: ShownRun): number {
  const parting = left.steps.findIndex((step, index) => {
    const other = right.steps[index];
    return !other || stepDifference(step, other);
  });
  return parting < 0 ? left.steps.length : parting;
}

function StepsAfter({ run, shared }: { readonly run: NamedRun; readonly shared: number }): ReactNode {
  const t = useText();
  const viewer = useRun((state) => state.viewer);
  const { steps } = run.history;
  const more = steps.length - shared - STEPS_LISTED;
  return (
    <Part title={run.name}>
      <ol className="compare-steps" tabIndex={0} aria-label={run.name}>
        {steps.slice(shared, shared + STEPS_LISTED).map((step) => (
          <li key={step.step} className="step-row">
            <StepLine step={step} hidden={isStepHidden({ run, viewer }, step.step)} />
          </li>
        ))}
        {more > 0 && <li className="step-row muted">{t(words.andMore(more))}</li>}
      </ol>
    </Part>
  );
}

/** The end of an output is what differs between forks, so a long one is cut at its start. */
function outputText({ history }: ShownRun, id: OutputId): string {
  const value = history.head.outputs.get(id);
  return value === undefined ? '' : stringifyJson(value, { indent: 2 }).slice(-COMPARED_LENGTH);
}

interface Props {
  readonly left: NamedRun;
  readonly right: NamedRun;
  readonly onClose: () => void;
}

export function CompareDialog({ left, right, onClose }: Props): ReactNode {
  const t = useText();
  const spoilers = useRun((state) => state.viewer === 'all');
  const shared = sharedSteps(left, right);
  const same = [left, right].every(({ history }) => history.steps.length === shared);
  const [ours, theirs] = [left.history.head.outputs, right.history.head.outputs];
  const spoils = (id: OutputId): boolean =>
    !spoilers &&
    [left, right].some(
      (run) => run.hiddenOutputs.has(id) || (run.hiddenSteps.size > 0 && run.history.head.games.has(id)),
    );
  const differing = [...new Set([...ours.keys(), ...theirs.keys()])].filter(
    (id) => !sameValue(ours.get(id), theirs.get(id)),
  );
  return (
    <Dialog title={t(words.compareTitle)} size="wide" onClose={onClose}>
      <div className="stack">
        <Notice>{t(same ? words.sameSteps : words.partAt(shared + 1))}</Notice>
        {!same && (
          <div className="run-columns">
            <StepsAfter run={left} shared={shared} />
            <StepsAfter run={right} shared={shared} />
          </div>
        )}
        <h3>{t(words.finalState)}</h3>
        {differing.length === 0 && <p className="muted">{t(words.sameState)}</p>}
        {differing.some(spoils) && <p className="muted">{t(words.hiddenStateHint)}</p>}
        {differing.map(
          (id) =>
            !spoils(id) && (
              <TextDiff
                key={id}
                left={{ title: id, text: outputText(left, id) }}
                right={{ title: id, text: outputText(right, id) }}
              />
            ),
        )}
      </div>
    </Dialog>
  );
}
