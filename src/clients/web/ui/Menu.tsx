import * as Radix from '@radix-ui/react-dropdown-menu';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';

export interface Choice<Value> {
  value: Value;
  name: string;
  icon?: ReactNode;
}

interface Props<Value> {
  label: string;
  choices: Choice<Value>[];
  value?: Value;
  /** The words on the button, where they are not those of a choice. */
  shown?: string;
  className?: string;
  onChoose(value: Value): void;
  /** What the button shows: by default the chosen one, or else the label. */
  children?: ReactNode;
}

export function Menu<Value>({
  label,
  choices,
  value,
  shown,
  className = 'chip-button',
  onChoose,
  children,
}: Props<Value>) {
  const chosen = choices.find((choice) => choice.value === value);
  return (
    // A modal menu adds a style element, which the content security policy forbids.
    <Radix.Root modal={false}>
      <Radix.Trigger
        className={className}
        aria-label={[label, shown ?? chosen?.name].filter(Boolean).join(': ')}
      >
        {children ?? (
          <>
            {chosen?.icon}
            <span className="ellipsis">{chosen?.name ?? label}</span>
          </>
        )}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className="menu" align="start" sideOffset={4} collisionPadding={8}>
          {choices.map((choice) => (
            <Radix.Item
              key={String(choice.value)}
              className="menu-item"
              textValue={choice.name}
              onSelect={() => onChoose(choice.value)}
            >
              <span aria-hidden="true">{choice.icon}</span>
              <span className="ellipsis">{choice.name}</span>
              {choice === chosen && <Check />}
            </Radix.Item>
          ))}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
