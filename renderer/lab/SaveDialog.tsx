import { useState, type ReactNode } from 'react';
import { firstFree } from '@shared/model/names';
import { useAction, useRead } from '../app/operations';
import { FormDialog } from '../ui/Dialog';
import { TextField } from '../ui/fields';
import { ActionStatus } from '../ui/status';
import type { StudyProps } from './WithStudy';

interface Props extends StudyProps {
  onClose: () => void;
  onSaved: (saved: { name: string; warnings: string[] }) => void;
}

export function SaveDialog({ request, study, weights, fit, onClose, onSaved }: Props): ReactNode {
  const save = useAction('lab.save');
  const taken = useRead('metrics.saved', {}).data ?? [];
  const [typed, setName] = useState<string>();
  const usual = `${study.metric}-${fit ? 'fitted' : 'custom'}`;
  const name = typed ?? firstFree(usual, (each) => !taken.includes(each));

  async function submit(): Promise<void> {
    const saved = await save.run({
      ...request,
      name,
      weights: Object.fromEntries(study.parts.map((part, position) => [part.name, weights[position]])),
    });
    if (!saved) return;
    onSaved({ name: name.trim(), warnings: saved.output.warnings });
    onClose();
  }

  return (
    <FormDialog
      title="Save as a metric"
      submit="Save"
      disabled={name.trim() === '' || save.running}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        label="Name"
        value={name}
        onChange={setName}
        autoFocus
        hint={`It joins this project’s metrics. Its correlation with ${request.human} on ${request.testSet} will look better than it is, since its weights were chosen there.`}
      />
      <ActionStatus action={save} />
    </FormDialog>
  );
}
