import { Globe } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAction, useRead } from '../host/operations';
import { Button } from '../ui/Button';
import { Select } from '../ui/fields';
import { Row, Section } from '../ui/layout';
import { ActionStatus, Loaded, Notice } from '../ui/status';
import { ShareDialog } from './ShareDialog';
import styles from './teams.module.css';

interface Props {
  title: string;
  note: string;
  /** They get links when the project is first shared. */
  annotators: string[];
  /** The links, at the address that the project is shared at. */
  children: (address: string) => ReactNode;
}

/** Starts and stops sharing. */
export function SharingSection({ title, note, annotators, children }: Props): ReactNode {
  const sharing = useRead('sharing.state', {});
  const stop = useAction('sharing.stop');
  const [isStarting, setStarting] = useState(false);
  const isShared = Boolean(sharing.data?.addresses.length);

  const action = isShared ? (
    !sharing.data?.byCommand && <Button onClick={() => void stop.run({})}>Stop sharing</Button>
  ) : (
    <Button icon={Globe} keys="Shift+S" onClick={() => setStarting(true)}>
      Share…
    </Button>
  );
  return (
    <Section title={title} note={note} actions={action}>
      <ActionStatus action={stop} />
      <Loaded query={sharing}>
        {(state) => (
          <>
            {isShared ? (
              <AtAddress addresses={state.addresses}>{children}</AtAddress>
            ) : (
              <p className="muted">Sharing is off, so no link works and no other computer can reach this project.</p>
            )}
            {isStarting && (
              <ShareDialog last={state.lastServed} annotators={annotators} onClose={() => setStarting(false)} />
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function cautionAbout({ hostname, protocol }: URL): string {
  if (hostname === '127.0.0.1') return ' That address works only on this computer.';
  return protocol === 'http:' ? ' The connection is not encrypted, so use it only on a network that you trust.' : '';
}

function AtAddress({ addresses, children }: Pick<Props, 'children'> & { addresses: string[] }): ReactNode {
  const [chosen, setChosen] = useState('');
  const address = addresses.includes(chosen) ? chosen : addresses[0];
  return (
    <>
      <Notice tone="good">
        Shared at <span className={styles.path}>{address}</span> for as long as Assay has this project open.
        {cautionAbout(new URL(address))}
      </Notice>
      {addresses.length > 1 && (
        <Row>
          <Select label="Address in the links" value={address} onChange={setChosen} choices={addresses} />
        </Row>
      )}
      {children(address)}
    </>
  );
}
