import { useState, type ReactNode } from 'react';
import type { TaskOutline } from '@shared/api/tasks';
import { useRead } from '../app/operations';
import { Button } from '../ui/Button';
import { FormDialog } from '../ui/Dialog';
import { TextField } from '../ui/fields';
import { Row, Stack } from '../ui/layout';
import { Loaded } from '../ui/status';
import type { Work } from './drafts';

interface Props {
  work: Work;
  /** Without a task, the first unanswered one. */
  onOpen: (task?: string) => void;
  onClose: () => void;
}

export function GoToTask({ work, onOpen, onClose }: Props): ReactNode {
  const outline = useRead('tasks.outline', work);
  const [typed, setTyped] = useState('');
  const chosen: TaskOutline | undefined = outline.data?.[Number(typed) - 1];
  function open(task?: string): void {
    onClose();
    onOpen(task);
  }
  return (
    <FormDialog
      title="Go to a task"
      submit={typed === '' ? 'Go to the first unanswered' : 'Go'}
      disabled={typed !== '' && !chosen}
      onSubmit={() => open(chosen?.id)}
      onClose={onClose}
    >
      <TextField
        label="Its number"
        hint={outline.data && `From 1 to ${outline.data.length}.`}
        value={typed}
        onChange={setTyped}
        autoFocus
      />
      <Loaded query={outline}>
        {(tasks) =>
          tasks.some(({ skipped }) => skipped) && (
            <Stack>
              <p className="muted small">You skipped these:</p>
              <Row>
                {tasks.map(
                  ({ id, skipped }, at) =>
                    skipped && (
                      <Button key={id} aria-label={`Skipped task ${at + 1}`} onClick={() => open(id)}>
                        {at + 1}
                      </Button>
                    ),
                )}
              </Row>
            </Stack>
          )
        }
      </Loaded>
    </FormDialog>
  );
}
