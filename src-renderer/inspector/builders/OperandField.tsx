import { Braces, Code, PenLine } from 'lucide-react';
import { useLayoutEffect, useRef, type ComponentProps, type ReactElement } from 'react';
import { literal, type Operand, type Pick } from '../../../shared/wiring/model.ts';
import { blankLike } from '../../../shared/wiring/value-kinds.ts';
import type { ScalarOptions } from '../../code/ScalarEditor.tsx';
import { summaryOf } from '../../code/summary.ts';
import { IconButton, useText } from '../../ui/index.ts';
import { useNode } from '../context.ts';
import { PopoverButton } from '../parts/PopoverButton.tsx';
import { ValueField } from '../parts/ValueField.tsx';
import { messages } from './messages.ts';
import { sampleOf } from './samples.ts';
import { describePick, SourceIcon } from './SourceName.tsx';
import { ValuePicker } from './ValuePicker.tsx';

interface PickButtonProps extends Omit<ComponentProps<typeof PopoverButton>, 'renderPopover' | 'label'> {
  readonly label?: string;
  readonly initial?: Pick;
  onPick(pick: Pick): void;
}

/** Opens the value picker. */
export function PickButton({ initial, onPick, label, ...button }: PickButtonProps): ReactElement {
  const t = useText();
  return (
    <PopoverButton
      {...button}
      label={label ?? t(messages.pickValue)}
      renderPopover={(close) => (
        <ValuePicker
          initial={initial}
          onCancel={close}
          onPick={(pick) => {
            close();
            onPick(pick);
          }}
        />
      )}
    />
  );
}

interface OperandChipProps {
  readonly label: string;
  readonly operand: Operand | undefined;
  onPick(pick: Pick): void;
}

/** An operand in words. A press picks another. */
export function OperandChip({ label, operand, onPick }: OperandChipProps): ReactElement {
  const t = useText();
  const pick = operand?.kind === 'pick' ? operand : undefined;
  const other =
    operand?.kind === 'code' ? operand.text : operand?.kind === 'literal' && summaryOf(operand.value);
  const words = pick ? describePick(pick) : other || t(messages.pickValue);
  return (
    <PickButton
      className="inspector-chip"
      aria-label={`${label}: ${words}`}
      title={words}
      initial={pick}
      onPick={onPick}
    >
      {pick ? (
        <SourceIcon source={pick.source} />
      ) : operand ? (
        <Code size={14} aria-hidden />
      ) : (
        <Braces size={14} aria-hidden />
      )}
      <span className="truncate">{words}</span>
    </PickButton>
  );
}

interface OperandFieldProps extends ScalarOptions {
  readonly label: string;
  readonly operand: Operand;
  readonly addLabel?: string;
  onChange(operand: Operand, typedIn?: string): void;
}

/** A value that is either typed here or picked from the game. */
export function OperandField({ label, operand, onChange, ...editor }: OperandFieldProps): ReactElement {
  const t = useText();
  const inspected = useNode();
  const box = useRef<HTMLDivElement>(null);
  const switched = useRef(false);
  // The button that was pressed is gone after a switch, and the focus must not go with it.
  useLayoutEffect(() => {
    if (switched.current) box.current?.querySelector<HTMLElement>('input, textarea, button')?.focus();
    switched.current = false;
  });
  const switchTo = (next: Operand): void => {
    switched.current = true;
    onChange(next);
  };

  return (
    <div ref={box} className="inspector-operand">
      {operand.kind === 'literal' ? (
        <ValueField
          {...editor}
          label={label}
          value={operand.value}
          onChange={(value, typedIn) => onChange(literal(value), typedIn)}
        >
          <PickButton
            icon={Braces}
            className="inspector-link"
            label={t(messages.pickFor(label))}
            onPick={switchTo}
          />
        </ValueField>
      ) : (
        <div className="inspector-line">
          <OperandChip label={label} operand={operand} onPick={onChange} />
          <IconButton
            icon={PenLine}
            label={t(messages.typeFor(label))}
            onClick={() => switchTo(literal(blankLike(sampleOf(inspected, operand) ?? '')))}
          />
        </div>
      )}
    </div>
  );
}
