import { Flag } from 'lucide-react';
import { useId, useState, type ReactElement, type ReactNode } from 'react';
import { setMeta } from '../../../shared/flow/edit.ts';
import { classOf, idOf, nameOf, outputIdOf } from '../../../shared/flow/node.ts';
import { renameClass, renameNode } from '../../../shared/flow/rename.ts';
import { startOf, writersOf } from '../../../shared/flow/resolve.ts';
import { NODE_KINDS } from '../../../shared/nodes/index.ts';
import { edit } from '../../app/draft.ts';
import { ask, Badge, IconButton, NodeTypeIcon, TextField, useText } from '../../ui/index.ts';
import { tryEdit, useNode } from '../context.ts';
import { Spot } from '../parts/Spot.tsx';
import { messages } from './messages.ts';

/** The node's type, class and id. A rename is one undo step, and every reference follows it. */
export function Identity({ children }: { readonly children: ReactNode }): ReactElement {
  const t = useText();
  const { flow, node } = useNode();
  const listId = useId();
  const [otherClasses, setOtherClasses] = useState<string[]>([]);
  const kind = NODE_KINDS[node.type];
  const sharers = writersOf(flow, outputIdOf(node)).length;

  async function changeClass(typed: string): Promise<void> {
    const name = typed.trim();
    if (name === classOf(node)) return;
    const members = flow.nodes.filter((other) => outputIdOf(other) === outputIdOf(node)).length;
    const extent =
      members === 1 || otherClasses.includes(name)
        ? 'one'
        : await ask({
            title: messages.renameTitle,
            message: messages.renameQuestion(classOf(node), members),
            choices: [
              { id: 'one', label: messages.renameOne },
              { id: 'all', label: messages.renameAll, variant: 'primary' },
            ],
          });
    if (extent === 'one') tryEdit((now) => renameNode(now, node.key, { class: name }));
    if (extent === 'all') tryEdit((now) => renameClass(now, outputIdOf(node), name));
  }

  function listClasses(): void {
    const classes = new Set(flow.nodes.filter((other) => other.type === node.type).map(classOf));
    classes.delete(classOf(node));
    setOtherClasses([...classes]);
  }

  return (
    <div className="inspector-head" data-node-type={node.type}>
      <div className="row">
        <span className="inspector-type">
          <NodeTypeIcon type={node.type} />
        </span>
        <h2>{node.type}</h2>
        {kind.addition && <Badge>{t(messages.addition)}</Badge>}
        <span className="grow" />
        {startOf(flow).name === nameOf(node) && !startOf(flow).warning ? (
          <Badge tone="accent">{t(messages.start)}</Badge>
        ) : (
          <IconButton
            icon={Flag}
            label={t(messages.makeStart)}
            onClick={() => edit((now) => setMeta(now, { start: nameOf(node) }))}
          />
        )}
      </div>
      <p className="field-hint">{t(kind.summary)}</p>
      <div className="inspector-identity">
        <Spot field="class" label={t(messages.class)}>
          <TextField
            value={classOf(node)}
            list={listId}
            onFocus={listClasses}
            onCommit={(name) => void changeClass(name)}
            // The same Enter would go on to press the button of a question that it opens.
            onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
          />
          <datalist id={listId}>
            {otherClasses.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </Spot>
        <Spot field="id" label={t(messages.id)}>
          <TextField
            value={idOf(node)}
            onCommit={(id) => tryEdit((now) => renameNode(now, node.key, { id: id.trim() }))}
          />
        </Spot>
      </div>
      {sharers > 1 && <p className="field-hint">{t(messages.sharesOutput(sharers))}</p>}
      {children}
    </div>
  );
}
