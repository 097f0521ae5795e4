import { useCallback, useEffect, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import type { Position, Workbench as Campaign } from '@shared/api/tasks';
import { toFailure } from '@shared/model/errors';
import { useRead } from '../app/operations';
import { setParameters } from '../app/route';
import { usePreference } from '../protocols/parts/hooks';
import { openTask } from '../teams/outbox';
import { Button } from '../ui/Button';
import { Page } from '../ui/layout';
import { Loaded, Loading, Notice } from '../ui/status';
import type { Work } from './drafts';
import { Finished } from './Finished';
import { Header } from './Header';
import { Task } from './Task';
import { useLeave } from './use-leave';
import styles from './Workbench.module.css';

/** One annotator's way through one campaign. */
export function Workbench({ work, firstTask }: { work: Work; firstTask?: string }): ReactNode {
  const campaign = useRead('tasks.workbench', work);
  const project = useRead('app.state', {}).data?.project?.id ?? '';
  // The position is not a cached read: only opening and submitting may replace the task under the annotator's hands.
  const [shown, setShown] = useState<{ position: Position; visit: number; wasSaved: boolean }>();
  const [error, setError] = useState<Error | null>(null);
  const leave = useLeave();
  const visits = useRef(0);

  const show = useCallback((position: Position, wasSaved = false): void => {
    setShown({ position, visit: ++visits.current, wasSaved });
    setError(null);
    scrollTo(0, 0);
  }, []);

  const { campaign: key, annotator } = work;
  const open = useCallback(
    (task?: string): void => {
      const visit = ++visits.current;
      openTask({ campaign: key, annotator, task }).then(
        (position) => visit === visits.current && show(position),
        (failure) => setError(new Error(toFailure(failure).message)),
      );
    },
    [key, annotator, show],
  );
  // The address may name a task to start at. After that, a reload should resume at the first unanswered one.
  const [start] = useState(firstTask);
  useEffect(() => {
    open(start);
    if (start !== undefined) setParameters({ task: undefined });
  }, [open, start]);

  if (campaign.data && shown) {
    return (
      <Desk
        {...{ ...shown, work, project, error }}
        campaign={campaign.data}
        onOpen={open}
        onSaved={(position) => show(position, !position.waiting)}
      />
    );
  }
  const failure = campaign.error ?? error;
  if (!failure)
    return (
      <>
        <h1 className="visually-hidden">Annotate</h1>
        <Loading />
      </>
    );
  const refetch = (): void => {
    void campaign.refetch();
    open(start);
  };
  // There is no sidebar here, so the page brings its own way out.
  const wayOut = (
    <Button keys="Escape" onClick={leave}>
      Leave
    </Button>
  );
  return (
    <Page title="These tasks cannot be opened" actions={wayOut}>
      <Loaded query={{ data: undefined, error: failure, refetch }}>{() => null}</Loaded>
    </Page>
  );
}

interface DeskProps {
  work: Work;
  project: string;
  campaign: Campaign;
  position: Position;
  visit: number;
  wasSaved: boolean;
  error: Error | null;
  onOpen: (task?: string) => void;
  onSaved: (position: Position & { waiting?: boolean }) => void;
}

function Desk({ work, project, campaign, position, visit, wasSaved, error, onOpen, onSaved }: DeskProps): ReactNode {
  const [textScale, setTextScale] = usePreference<number>('textScale', 1);
  const [showsDocument, setShowsDocument] = usePreference<boolean>('document', true);
  const { task } = position;
  return (
    <div className={styles.desk} style={{ '--text-scale': textScale } as CSSProperties}>
      <Header
        {...{
          work,
          campaign,
          position,
          visit,
          wasSaved,
          onOpen,
          textScale,
          setTextScale,
          showsDocument,
          setShowsDocument,
        }}
      />
      {error && <Notice tone="danger">{error.message}</Notice>}
      {task ? (
        <Task
          key={visit}
          isFirst={position.done === 0}
          {...{ work, project, campaign, task, showsDocument, onSaved }}
        />
      ) : (
        <Finished position={position} onOpen={onOpen} />
      )}
    </div>
  );
}
