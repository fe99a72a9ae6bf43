import { BookOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { setMeta } from '../../../shared/flow/edit.ts';
import { nameOf } from '../../../shared/flow/node.ts';
import { startOf } from '../../../shared/flow/resolve.ts';
import { gameScope } from '../../../shared/runtime/scope.ts';
import { edit, useDraft } from '../../app/draft.ts';
import { RulesForm } from '../../playtest/RulesForm.tsx';
import { TextArea, TextField, useText } from '../../ui/index.ts';
import { isWithin, useInspected } from '../context.ts';
import { Group } from '../parts/Group.tsx';
import { NodeSelect } from '../parts/NodeSelect.tsx';
import { PresentationField } from '../parts/PresentationField.tsx';
import { ProblemNotes, Spot } from '../parts/Spot.tsx';
import { namesInGame } from '../parts/vocabulary.ts';
import { FileList } from './FileList.tsx';
import { messages } from './messages.ts';
import { SetupButton, setupsOf } from './SetupButton.tsx';

const FIELDS = ['title', 'intro', 'status', 'start', 'rules'];

/** What belongs to no node. It shows while nothing is selected. */
export function GamePanel(): ReactElement {
  const t = useText();
  const { flow, snapshot, problems } = useInspected();
  const folderName = useDraft((draft) => draft.game.name);
  const { title = '', intro = '', status = '', start } = flow.meta;
  const type = (field: 'title' | 'intro', text: string): void =>
    edit((now) => setMeta(now, { [field]: text || undefined }), field);
  const implied = startOf(setMeta(flow, { start: undefined })).name ?? '—';
  const general = problems.filter(
    ({ field, file = '' }) =>
      !FIELDS.some((own) => isWithin(field, own)) && flow.unreadable.get(file)?.severity !== 'warning',
  );
  return (
    <>
      <div className="inspector-head">
        <div className="row">
          <span className="inspector-type">
            <BookOpen size={16} aria-hidden />
          </span>
          <h2>{t(messages.game)}</h2>
        </div>
        <p className="field-hint">{t(messages.selectHint)}</p>
        <ProblemNotes problems={general} />
        {setupsOf(flow.nodes).map((setup) => (
          <SetupButton key={setup.path} setup={setup} />
        ))}
      </div>
      <div className="section">
        <div className="stack">
          <Spot field="title" label={t(messages.title)}>
            <TextField value={title} placeholder={folderName} onChange={(text) => type('title', text)} />
          </Spot>
          <Spot field="intro" label={t(messages.intro)}>
            <TextArea
              className="inspector-intro"
              rows={3}
              value={intro}
              onChange={(text) => type('intro', text)}
            />
          </Spot>
          <PresentationField
            field="status"
            label={t(messages.status)}
            placeholder={t(messages.statusHint)}
            value={status}
            write={(now, text) => setMeta(now, { status: text || undefined })}
            vocabulary={{ names: () => namesInGame(flow, snapshot), scope: gameScope(flow, snapshot) }}
          />
          <Spot field="start" label={t(messages.start)}>
            <NodeSelect
              value={start ?? ''}
              noneLabel={t(messages.automatic(implied))}
              onChange={(node) => edit((now) => setMeta(now, { start: node && nameOf(node) }))}
            />
          </Spot>
        </div>
      </div>
      <FileList />
      <Group title={t(messages.rules)} fields={['rules']} count={flow.meta.rules.length}>
        <div data-field="rules">
          <RulesForm />
        </div>
      </Group>
    </>
  );
}
