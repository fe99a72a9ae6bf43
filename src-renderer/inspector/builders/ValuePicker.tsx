import { useState, type ReactElement } from 'react';
import { isList, type Value } from '../../../shared/python/value.ts';
import { APPENDED_KEY } from '../../../shared/runtime/snapshot.ts';
import { ALL_ENTRIES, sourceLabel, type Pick, type Source } from '../../../shared/wiring/model.ts';
import { sourceName } from '../../../shared/wiring/names.ts';
import { valueAt, type Path } from '../../../shared/wiring/path.ts';
import { latestValue, previewValue, sourcesFor, sourceValue } from '../../../shared/wiring/preview.ts';
import { isAppended } from '../../../shared/wiring/wire.ts';
import { writePick } from '../../../shared/wiring/write.ts';
import { ValueTree } from '../../code/ValueTree.tsx';
import { Button, common, useText } from '../../ui/index.ts';
import { useNode } from '../context.ts';
import { messages as partMessages } from '../parts/messages.ts';
import { attempt, Preview, type Outcome } from '../parts/Preview.tsx';
import { search, SearchField } from '../parts/SearchField.tsx';
import { EntriesOptions } from './EntriesOptions.tsx';
import { messages } from './messages.ts';
import { SourceIcon } from './SourceName.tsx';

function PickPreview({ pick }: { readonly pick: Pick }): ReactElement {
  const t = useText();
  const { flow, run, snapshot } = useNode();
  const valueOf = (each: Pick): Outcome<Value> =>
    attempt(() => previewValue(flow, snapshot, (nameOf) => writePick(each, nameOf)));
  const outcome = valueOf(pick);
  const { source, entries } = pick;
  if (outcome.fault && entries && valueOf({ ...pick, entries: { ...entries, take: 'count' } }).value === 0) {
    return <p className="field-hint">{t(messages.noEntry)}</p>;
  }
  const fromRun = source.kind === 'output' && run?.outputs.has(source.id);
  return <Preview outcome={outcome} caption={fromRun ? partMessages.fromRun : partMessages.sample} />;
}

interface ValuePickerProps {
  readonly initial?: Pick;
  onPick(pick: Pick): void;
  onCancel(): void;
}

/** A tree of all that a node could read. An output that keeps every entry shows the fields of its latest. */
export function ValuePicker({ initial, onPick, onCancel }: ValuePickerProps): ReactElement {
  const t = useText();
  const { flow, node, snapshot } = useNode();
  const [query, setQuery] = useState('');
  const [pick, setPick] = useState(initial);

  const { shown, hidden } = search(sourcesFor(flow, node), query, sourceLabel);
  const sources = new Map(shown.map((source) => [sourceLabel(source), source]));

  function pickAt([label, ...path]: Path): Pick {
    const source = sources.get(String(label)) as Source;
    if (!isAppended(flow, source)) return { kind: 'pick', source, path };
    const kept = pick && sourceLabel(pick.source) === label ? pick.entries : undefined;
    const entries = { ...(kept ?? { ...ALL_ENTRIES, take: 'latest' as const }), field: path };
    return { kind: 'pick', source, path: [APPENDED_KEY], entries };
  }

  const inHistory = pick && isAppended(flow, pick.source);
  const list = pick && valueAt(sourceValue(flow, snapshot, pick.source), pick.path);
  return (
    <>
      <SearchField query={query} onQuery={setQuery} found={sources.size} hidden={hidden}>
        <ValueTree
          value={new Map(shown.map((source) => [sourceLabel(source), latestValue(flow, snapshot, source)]))}
          label={t(partMessages.values)}
          openDepth={shown.length > 4 ? 0 : 1}
          picked={
            pick && [sourceLabel(pick.source), ...(inHistory ? (pick.entries?.field ?? []) : pick.path)]
          }
          onPick={(path, again) => (again && pick ? onPick(pick) : setPick(pickAt(path)))}
          renderKey={([label, ...below]) => {
            const source = below.length === 0 ? sources.get(String(label)) : undefined;
            return (
              source && (
                <span className="inspector-source" title={sourceLabel(source)}>
                  <SourceIcon source={source} />
                  {sourceName(source)}
                </span>
              )
            );
          }}
        />
      </SearchField>
      {pick && (pick.entries || isList(list)) && (
        <EntriesOptions
          entries={pick.entries ?? ALL_ENTRIES}
          list={list}
          onChange={(entries) => setPick({ ...pick, entries })}
        />
      )}
      {pick ? <PickPreview pick={pick} /> : <p className="field-hint">{t(messages.pickHint)}</p>}
      <div className="inspector-buttons">
        <Button onClick={onCancel}>{t(common.cancel)}</Button>
        <Button variant="primary" disabled={!pick} onClick={() => pick && onPick(pick)}>
          {t(messages.use)}
        </Button>
      </div>
    </>
  );
}
