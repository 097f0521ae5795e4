import { CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Position, Work } from '@shared/api/tasks';
import { t } from '@shared/messages';
import { useRead } from '../host/operations';
import { Button } from '../ui/Button';
import { rich } from '../ui/rich';
import { Keys, triggerShortcut } from '../ui/shortcuts';
import { Loaded, Notice } from '../ui/status';
import { Farewell } from './crowd/Farewell';
import type { NumberedTask } from './saving/task-cache';
import { useDeliveryStatus } from './saving/WaitingNotice';
import { TaskButtons } from './TaskButtons';
import { useLeave } from './use-leave';
import { useOutline } from './use-outline';
import styles from './Finished.module.css';

interface Props {
  work: Work;
  position: Position;
  isCrowd?: boolean;
  onOpen: (task?: string) => void;
}

/** The end of the tasks. It says that the work is finished only if the project has all of it. */
export function Finished({ work, position, isCrowd, onOpen }: Props): ReactNode {
  const { lastTask } = position;
  const outline = useOutline(work);
  const { waiting } = useDeliveryStatus();
  const leave = useLeave();
  return (
    <section className={styles.finished}>
      <Loaded query={outline}>
        {(tasks) => {
          const changed = tasks.filter(({ unsaved }) => unsaved);
          if (changed.length > 0 || waiting > 0) return <NotAllSaved changed={changed} onOpen={onOpen} />;
          if (!outline.isAll)
            return (
              <Notice tone="caution" action={<Button onClick={outline.refetch}>{t('Try again')}</Button>}>
                {t('Assay cannot be reached. Check the connection, and that it is still running.')}
              </Notice>
            );
          return isCrowd ? <Farewell work={work} skipped={position.skipped} /> : <AllSaved {...position} />;
        }}
      </Loaded>
      <div className={styles.group}>
        {lastTask && <Button onClick={() => onOpen(lastTask)}>{t('Go back and correct')}</Button>}
        {lastTask && (
          <Button onClick={() => triggerShortcut('Alt+J')}>
            {t('Go to a task')} <Keys keys="Alt+J" />
          </Button>
        )}
        <Button look={isCrowd ? 'plain' : 'primary'} keys="Escape" onClick={leave}>
          {t('Leave')}
        </Button>
      </div>
    </section>
  );
}

function AllSaved({ done, total, skipped = 0, completionCode }: Position): ReactNode {
  const isPackage = useRead('app.state', {}).data?.project?.isPackage;
  const answered = done - skipped;
  const isComplete = answered === total;
  return (
    <>
      {isComplete ? <CircleCheck size={48} strokeWidth={1.25} /> : <TriangleAlert size={48} strokeWidth={1.25} />}
      <h2>{done < total ? t('Your work has ended') : t('You have finished')}</h2>
      {(done === 0 || done < total) && <p className="muted">{t('There are no tasks left for you here.')}</p>}
      {answered > 0 && (
        <p className="muted">
          {t('{count, plural, one {Your answer is saved.} other {All # answers are saved.}} Thank you.', {
            count: answered,
          })}
        </p>
      )}
      {skipped > 0 && (
        <p>
          {t('{count, plural, one {You skipped # task.} other {You skipped # tasks.}} A skip does not count as work.', {
            count: skipped,
          })}
        </p>
      )}
      {isPackage && done > 0 && (
        <p>
          {t('The organiser does not have your answers yet. Choose “Save a copy to send”, and send them that file.')}
        </p>
      )}
      {completionCode && (
        <p>
          {rich('Your completion code is {code}', {
            code: (
              <code className={styles.code} dir="ltr" translate="no">
                {completionCode}
              </code>
            ),
          })}
        </p>
      )}
    </>
  );
}

function NotAllSaved({ changed, onOpen }: { changed: NumberedTask[]; onOpen: Props['onOpen'] }): ReactNode {
  return (
    <>
      <TriangleAlert size={48} strokeWidth={1.25} />
      <h2>{t('Some changes are not saved')}</h2>
      <TaskButtons
        heading={t('Open each of these tasks, and save or discard its changes:')}
        nameOf={(number) => t('Changed task {number}', { number })}
        tasks={changed}
        onOpen={onOpen}
      />
    </>
  );
}
