import { Plus, X } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { setMeta } from '../../shared/flow/edit.ts';
import type { Rule } from '../../shared/flow/types.ts';
import { gameNames, gameScope } from '../../shared/runtime/scope.ts';
import { previewSnapshot } from '../../shared/wiring/preview.ts';
import { edit, endGesture, useDraft } from '../app/draft.ts';
import { CodeField } from '../code/CodeField.tsx';
import { DRAFT_HISTORY } from '../inspector/parts/ExpressionField.tsx';
import { useProblems } from '../inspector/problems/store.ts';
import { Button, IconButton, Select, useText } from '../ui/index.ts';
import { words } from './messages.ts';

function changeRules(change: (rules: readonly Rule[]) => readonly Rule[], gesture?: string): void {
  edit((flow) => setMeta(flow, { rules: change(flow.meta.rules) }), gesture);
}

export function RulesForm(): ReactNode {
  const t = useText();
  const rules = useDraft(({ flow }) => flow.meta.rules);
  const problems = useProblems(({ all }) => all);
  // Editing a rule changes none of the names, so they are worked out once.
  const completion = useMemo(() => {
    const { flow } = useDraft.getState();
    const snapshot = previewSnapshot(flow);
    return { names: gameNames(flow, snapshot), scope: gameScope(flow, snapshot) };
  }, []);
  const times = (['always', 'end'] as const).map((value) => ({ value, label: t(words.when[value]) }));
  return (
    <div className="stack playtest-rules">
      <p className="muted">{t(words.rulesHint)}</p>
      {rules.map((rule, index) => {
        const update = (change: Partial<Rule>, gesture?: string): void =>
          changeRules((all) => all.with(index, { ...rule, ...change }), gesture);
        const problem =
          rule.expression === '' ? undefined : problems.find(({ field }) => field === `rules.${index}`);
        return (
          <div key={index} className="playtest-rule">
            <CodeField
              language="expression"
              label={t(words.rule(index + 1))}
              placeholder="0 <= hp <= 100"
              value={rule.expression}
              history={DRAFT_HISTORY}
              onChange={(expression) => update({ expression }, `rule ${index}`)}
              onBlur={endGesture}
              {...completion}
            />
            <Select
              aria-label={t(words.ruleTime(index + 1))}
              value={rule.when}
              options={times}
              onChange={(when) => update({ when })}
            />
            <IconButton
              icon={X}
              label={t(words.removeRule(index + 1))}
              onClick={() => changeRules((all) => all.toSpliced(index, 1))}
            />
            {problem && <p className="field-error">{t(problem.message)}</p>}
          </div>
        );
      })}
      <div className="row">
        <Button
          icon={Plus}
          onClick={() => changeRules((all) => [...all, { expression: '', when: 'always' }])}
        >
          {t(words.addRule)}
        </Button>
      </div>
    </div>
  );
}
