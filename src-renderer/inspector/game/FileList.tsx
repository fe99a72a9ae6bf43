import { FileText, FileWarning, MessageSquareText, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { promptPathFor, setFile, takenPaths } from '../../../shared/flow/edit.ts';
import { freePath } from '../../../shared/flow/paths.ts';
import { filesReadBy } from '../../../shared/flow/resolve.ts';
import type { Value } from '../../../shared/python/value.ts';
import { EMPTY_PROMPT, isPrompt } from '../../../shared/wiring/prompt.ts';
import { edit } from '../../app/draft.ts';
import { reveal } from '../../app/selection.ts';
import { Badge, MenuButton, Section, useText } from '../../ui/index.ts';
import { useInspected } from '../context.ts';
import { search, SearchField } from '../parts/SearchField.tsx';
import { messages } from './messages.ts';

/** A longer list gets a search field. */
const SHORT_LIST = 12;

export function FileList(): ReactElement {
  const t = useText();
  const { flow } = useInspected();
  const [query, setQuery] = useState('');
  const all = [...flow.files.keys()].sort();
  const isPromptAt = (path: string): boolean => isPrompt(flow.files.get(path));
  const paths = [
    ...flow.unreadable.keys(),
    ...all.filter((path) => !isPromptAt(path)),
    ...all.filter(isPromptAt),
  ];
  const { shown, hidden } = search(paths, query, (path) => path);
  const read = filesReadBy(flow);

  function create(wanted: string, value: Value): void {
    const file = freePath(wanted, takenPaths(flow));
    edit((now) => setFile(now, file, value));
    reveal({ file });
  }

  const list = (
    <ul className="inspector-files">
      {shown.map((path) => {
        const unreadable = flow.unreadable.has(path);
        const Icon = unreadable ? FileWarning : isPromptAt(path) ? MessageSquareText : FileText;
        return (
          <li key={path}>
            <button type="button" onClick={() => reveal({ file: path })}>
              <Icon size={14} className="muted" aria-hidden />
              <span className="grow truncate">{path}</span>
              {unreadable ? (
                <Badge tone="danger">{t(messages.unreadable)}</Badge>
              ) : (
                !read.has(path) && <Badge>{t(messages.unused)}</Badge>
              )}
            </button>
          </li>
        );
      })}
    </ul>
  );
  const adder = (
    <MenuButton
      size="small"
      variant="ghost"
      className="inspector-link"
      icon={Plus}
      label={t(messages.newFile)}
      placement="bottom-end"
      items={[
        { label: t(messages.dataFile), icon: FileText, run: () => create('data.json', new Map()) },
        {
          label: t(messages.promptFile),
          icon: MessageSquareText,
          run: () => create(promptPathFor('prompt'), EMPTY_PROMPT),
        },
      ]}
    >
      {t(messages.newFile)}
    </MenuButton>
  );
  return (
    <Section title={t(messages.files)} actions={adder}>
      {paths.length > SHORT_LIST ? (
        <SearchField query={query} onQuery={setQuery} found={shown.length} hidden={hidden}>
          {list}
        </SearchField>
      ) : (
        list
      )}
      <p className="field-hint">{t(messages.filesHint)}</p>
    </Section>
  );
}
