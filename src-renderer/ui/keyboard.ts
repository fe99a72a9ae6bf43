import type { KeyboardEvent as ReactKeyboardEvent } from 'react';

export const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);

/** Whether the key belongs to an input method. Safari ends the composition first, and leaves only code 229. */
export function isComposing(event: KeyboardEvent | ReactKeyboardEvent): boolean {
  const native = 'nativeEvent' in event ? event.nativeEvent : event;
  return native.isComposing || native.keyCode === 229;
}

/** Whether keys pressed on this element type or choose something. */
export function isTextField(target: EventTarget | null): boolean {
  return (
    target instanceof HTMLElement &&
    (target.isContentEditable ||
      target.matches(
        'textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=button])',
      ))
  );
}

/** Where an arrow, Home or End key leads in a list that wraps around; undefined for any other key. */
export function indexAfterKey(
  key: string,
  index: number,
  count: number,
  axis: 'x' | 'y',
): number | undefined {
  if (key === (axis === 'x' ? 'ArrowRight' : 'ArrowDown')) return (index + 1) % count;
  if (key === (axis === 'x' ? 'ArrowLeft' : 'ArrowUp')) return (Math.max(index, 0) + count - 1) % count;
  if (key === 'Home') return 0;
  return key === 'End' ? count - 1 : undefined;
}
