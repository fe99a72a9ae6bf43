import { Check, type LucideIcon } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { Button, IconButton, type ButtonProps } from './Button.tsx';
import { indexAfterKey } from './keyboard.ts';
import { Popover, type PopoverProps } from './Popover.tsx';

export interface MenuItem {
  readonly label: string;
  readonly run: () => void;
  readonly icon?: LucideIcon;
  /** Shown at the end of the line: a shortcut or a badge. */
  readonly hint?: ReactNode;
  readonly checked?: boolean;
  readonly disabled?: boolean;
  readonly danger?: boolean;
}

export type MenuEntry = MenuItem | 'separator' | { readonly heading: string };

export interface MenuProps extends Pick<PopoverProps, 'anchor' | 'label' | 'onClose' | 'placement'> {
  readonly items: readonly MenuEntry[];
}

export function Menu({ items, ...popover }: MenuProps): ReactNode {
  const move = (event: KeyboardEvent): void => {
    const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>('button:enabled')];
    const index = indexAfterKey(event.key, buttons.indexOf(event.target as HTMLElement), buttons.length, 'y');
    if (index !== undefined) buttons[index]?.focus();
    else if (event.key === 'Tab') popover.onClose();
    else return;
    event.preventDefault();
  };
  return (
    <Popover {...popover} role="menu" className="menu" onKeyDown={move}>
      {items.map((item, index) => {
        if (item === 'separator') return <hr key={index} />;
        if ('heading' in item)
          return (
            <div key={index} role="presentation" className="menu-heading">
              {item.heading}
            </div>
          );
        const Icon = item.checked ? Check : item.icon;
        return (
          <button
            key={index}
            type="button"
            role={item.checked === undefined ? 'menuitem' : 'menuitemradio'}
            aria-checked={item.checked}
            className="menu-item"
            data-danger={item.danger}
            disabled={item.disabled}
            onClick={() => {
              popover.onClose();
              item.run();
            }}
          >
            <span className="menu-icon">{Icon && <Icon size={15} aria-hidden />}</span>
            <span className="grow truncate">{item.label}</span>
            {item.hint && <span className="menu-hint">{item.hint}</span>}
          </button>
        );
      })}
    </Popover>
  );
}

export interface MenuButtonProps extends ButtonProps, Pick<MenuProps, 'label' | 'items' | 'placement'> {}

/** A button that opens a menu. With an icon and no children, it is an icon button. */
export function MenuButton({
  label,
  items,
  placement,
  icon,
  children,
  ...button
}: MenuButtonProps): ReactNode {
  const [anchor, setAnchor] = useState<Element>();
  const trigger: ButtonProps = {
    ...button,
    'aria-haspopup': 'menu',
    'aria-expanded': anchor !== undefined,
    onClick: ({ currentTarget }) => setAnchor(anchor ? undefined : currentTarget),
  };
  return (
    <>
      {icon && !children ? (
        <IconButton {...trigger} icon={icon} label={label} />
      ) : (
        <Button {...trigger} icon={icon}>
          {children}
        </Button>
      )}
      {anchor && (
        <Menu
          anchor={anchor}
          label={label}
          items={items}
          placement={placement}
          onClose={() => setAnchor(undefined)}
        />
      )}
    </>
  );
}
