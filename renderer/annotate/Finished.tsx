import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Position } from '@shared/api/tasks';
import { Button } from '../ui/Button';
import { Keys, triggerShortcut } from '../ui/shortcuts';
import { useLeave } from './use-leave';
import styles from './Workbench.module.css';

export function Finished({ position, onOpen }: { position: Position; onOpen: (task?: string) => void }): ReactNode {
  const { done, lastTask, completionCode } = position;
  const leave = useLeave();
  return (
    <section className={styles.finished}>
      <CircleCheck size={48} strokeWidth={1.25} />
      <h2>You have finished</h2>
      <p className="muted">
        {done === 0
          ? 'There are no tasks left for you here.'
          : `${done === 1 ? 'Your answer is' : `All ${done} answers are`} saved. Thank you.`}
      </p>
      {completionCode && (
        <p>
          Your completion code is <code className={styles.code}>{completionCode}</code>
        </p>
      )}
      <div className={styles.group}>
        {lastTask && <Button onClick={() => onOpen(lastTask)}>Go back and correct</Button>}
        {lastTask && (
          <Button onClick={() => triggerShortcut('Alt+J')}>
            Go to a task <Keys keys="Alt+J" />
          </Button>
        )}
        <Button look="primary" keys="Escape" onClick={leave}>
          Leave
        </Button>
      </div>
    </section>
  );
}
