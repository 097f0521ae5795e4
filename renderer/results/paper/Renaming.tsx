import { useState, type ReactNode } from 'react';
import type { TestSetIndex } from '@shared/model/score-tables';
import { useAction } from '../../app/operations';
import { FormDialog } from '../../ui/Dialog';
import { TextField } from '../../ui/fields';
import { ActionStatus, Notice } from '../../ui/status';

export function Renaming({
  index,
  systems,
  onClose,
}: {
  index: TestSetIndex;
  systems: string[];
  onClose: () => void;
}): ReactNode {
  const saved = systems.map((system) => index.labels[index.systems.indexOf(system)]);
  const [typed, setTyped] = useState(saved);
  const action = useAction('project.labelSystem');
  const labels = typed.map((text, at) => text.trim() || systems[at]);
  const repeated = labels.find((label, at) => labels.indexOf(label) < at);

  async function save(): Promise<void> {
    for (const [at, system] of systems.entries()) {
      const label = labels[at] === system ? '' : labels[at];
      if (labels[at] !== saved[at] && !(await action.run({ testSet: index.name, system, label }))) return;
    }
    onClose();
  }

  return (
    <FormDialog
      title="Names in tables and charts"
      submit="Save names"
      disabled={action.running || repeated !== undefined}
      onSubmit={save}
      onClose={onClose}
    >
      <p className="muted">
        The data and the command line keep each system’s own name. An empty field restores it here too.
      </p>
      {systems.map((system, at) => (
        <TextField
          key={system}
          label={system}
          placeholder={system}
          autoFocus={at === 0}
          value={typed[at]}
          onChange={(text) => setTyped(typed.with(at, text))}
        />
      ))}
      {repeated !== undefined && <Notice tone="caution">Two systems would both be called {repeated}.</Notice>}
      {action.error && <ActionStatus action={action} />}
    </FormDialog>
  );
}
