import { FileUp, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { host } from '../host';
import type { ChosenFile } from '../host/host';
import { Button } from './Button';

interface Props {
  label: string;
  keys?: string;
  value: ChosenFile | undefined;
  onChange: (file: ChosenFile | undefined) => void;
}

/** A button that chooses one file, and then shows its name and lets it go again. */
export function FileChoice({ label, keys, value, onChange }: Props): ReactNode {
  async function choose(): Promise<void> {
    const [file] = await host.chooseFiles({ multiple: false });
    if (file) onChange(file);
  }
  return value ? (
    <Button icon={X} aria-pressed title="Remove this file" onClick={() => onChange(undefined)}>
      {label}: {value.name}
    </Button>
  ) : (
    <Button icon={FileUp} keys={keys} onClick={() => void choose()}>
      {label}…
    </Button>
  );
}
