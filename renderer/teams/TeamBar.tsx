import { lazy, Suspense, useEffect, useState, useSyncExternalStore, type ReactNode } from 'react';
import { useRead } from '../app/operations';
import { Button } from '../ui/Button';
import { FormDialog } from '../ui/Dialog';
import { Notice } from '../ui/status';
import { DamageNotice } from './DamageNotice';
import { deliver, deliveryStatus, discardWaiting, onDelivery, type DeliveryStatus } from './delivery';
import styles from './TeamBar.module.css';

const CHECK_POLL_MS = 500;

const PackageBar = lazy(() => import('./PackageBar'));

/** Above every screen: damage to the project, answers that have not arrived yet, and the way to return a work package. */
export function TeamBar(): ReactNode {
  const project = useRead('app.state', {}).data?.project;
  useRead('app.state', {}, { enabled: project?.isChecking === true, refreshMs: CHECK_POLL_MS });
  const status = useSyncExternalStore(onDelivery, deliveryStatus);
  const projectId = project?.id;

  // Answers may be left from the last visit.
  useEffect(() => {
    if (projectId) void deliver();
  }, [projectId]);

  return (
    <>
      {project?.isDamaged && (
        <div className={styles.notice}>
          <DamageNotice />
        </div>
      )}
      {status.waiting > 0 && (
        <div className={styles.notice}>
          <WaitingNotice {...status} />
        </div>
      )}
      <Suspense>{project?.isPackage && <PackageBar name={project.name} origin={project.origin} />}</Suspense>
    </>
  );
}

function WaitingNotice({ waiting, failure }: DeliveryStatus): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const count = waiting === 1 ? '1 answer is' : `${waiting} answers are`;

  // They outlive the tab, but arrive only when the link is opened again in this browser.
  useEffect(() => {
    const ask = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, []);

  if (failure?.kind === 'offline')
    return (
      <Notice tone="caution">
        No connection. <strong>{count} waiting in this browser</strong> and will be sent as soon as it is back.
      </Notice>
    );
  return (
    <>
      <Notice tone="danger" action={<Button onClick={() => setAsking(true)}>Discard…</Button>}>
        <strong>{count} waiting in this browser.</strong> {failure?.message}
      </Notice>
      {isAsking && (
        <FormDialog
          title="Discard what is waiting?"
          submit="Discard"
          onSubmit={discardWaiting}
          onClose={() => setAsking(false)}
        >
          <p>{count} only in this browser, and will be lost. Ask the organiser first.</p>
        </FormDialog>
      )}
    </>
  );
}
