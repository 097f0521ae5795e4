import type { ReactNode } from 'react';
import { Select, type Choice } from './fields';

interface Props<Value extends string> {
  label: string;
  hint?: string;
  /** What it means to choose nothing. */
  none: string;
  value: Value | undefined;
  choices: readonly Choice<Value>[];
  onChange: (value: Value | undefined) => void;
}

/** For an option that can be left to its default. */
export function OptionalSelect<Value extends string>({
  label,
  hint,
  none,
  value,
  choices,
  onChange,
}: Props<Value>): ReactNode {
  return (
    <Select<Value | ''>
      label={label}
      hint={hint}
      value={value ?? ''}
      choices={[{ value: '', label: none }, ...choices]}
      onChange={(chosen) => onChange(chosen || undefined)}
    />
  );
}
