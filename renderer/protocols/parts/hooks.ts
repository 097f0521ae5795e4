import { useRef, useState } from 'react';
import { useShortcut } from '../../ui/shortcuts';
import { useFirstFocus } from './frame';

/** State that starts from the draft, if there is one, and is reported as the draft whenever it changes. */
export function useDraft<Draft>(
  { draft, onDraft }: { draft?: Draft; onDraft: (draft: Draft) => void },
  start: () => Draft,
): [Draft, (next: Draft) => void] {
  const [value, setValue] = useState(() => draft ?? start());
  function change(next: Draft): void {
    setValue(next);
    onDraft(next);
  }
  return [value, change];
}

/** A choice that this browser remembers from task to task. */
export function usePreference<Value extends boolean | number>(
  name: string,
  initial: Value,
): [Value, (next: Value) => void] {
  const key = `annotate.${name}`;
  const [value, setValue] = useState(() => JSON.parse(localStorage.getItem(key) ?? String(initial)) as Value);
  function change(next: Value): void {
    setValue(next);
    localStorage.setItem(key, String(next));
  }
  return [value, change];
}

export interface OutputFocus {
  /** The output that typed answers go to. */
  current: number;
  goTo: (output: number) => void;
  /** Props for each output's card. */
  card: (output: number) => { ref: (element: HTMLElement | null) => void; current: boolean; onFocus: () => void };
}

/** Moves the focus among the outputs' cards, starting at the first that has no answer. */
export function useOutputFocus(answers: unknown[]): OutputFocus {
  const [current, setCurrent] = useState(Math.max(0, answers.indexOf(null)));
  const cards = useRef<(HTMLElement | null)[]>([]);
  function goTo(output: number): void {
    const card = cards.current[output];
    (card?.querySelector<HTMLElement>('input:not([type=radio])') ?? card)?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: 'nearest' });
  }
  useFirstFocus(() => goTo(current));
  useShortcut('ArrowUp', 'Previous translation', () => goTo(current - 1), { enabled: answers.length > 1 });
  useShortcut('ArrowDown', 'Next translation', () => goTo(current + 1), { enabled: answers.length > 1 });
  return {
    current,
    goTo,
    card: (output) => ({
      ref: (element) => void (cards.current[output] = element),
      current: output === current,
      onFocus: () => setCurrent(output),
    }),
  };
}
