import { Redo2, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Change } from '@shared/api/history';
import { historyTable } from '@shared/api/history-tables';
import { useRead } from '../../host/operations';
import { Button } from '../../ui/Button';
import { DataTable } from '../../ui/DataTable';
import { Badge } from '../../ui/layout';
import { Loaded } from '../../ui/status';
import { EraseButton } from '../EraseButton';
import { TurnDialog } from './TurnDialog';

const NOTES = [
  "These are the changes to every test set. Annotators' answers are not changes, and no undo destroys one.",
];

export function History(): ReactNode {
  const changes = useRead('history.list', {});
  const [chosen, setChosen] = useState<Change>();
  return (
    <>
      <Loaded query={changes}>
        {(all) => (
          <DataTable
            table={historyTable(all)}
            notes={NOTES}
            cells={{
              summary: ({ files, undone }, text) => (
                <bdi className={undone ? 'muted' : undefined} title={files.join('\n') || undefined}>
                  {text}
                </bdi>
              ),
              when: (_, text) => <span className="unbroken">{text}</span>,
              state: (_, text) => text && <Badge>{text}</Badge>,
            }}
            rowActions={(change) =>
              change.kind !== 'upgrade' && (
                <>
                  <Button
                    look="quiet"
                    icon={change.undone ? Redo2 : Undo2}
                    aria-label={`${change.undone ? 'Bring back' : 'Undo'} change ${change.change}`}
                    onClick={() => setChosen(change)}
                  >
                    {change.undone ? 'Bring back…' : 'Undo…'}
                  </Button>
                  {change.kind === 'import' && <EraseButton subject={{ change: change.change }} />}
                </>
              )
            }
          />
        )}
      </Loaded>
      {chosen && <TurnDialog change={chosen} onClose={() => setChosen(undefined)} />}
    </>
  );
}

/** For a project that holds nothing, which may be because its every change is undone. */
export function UndoneHistory(): ReactNode {
  return useRead('history.list', {}).data?.length ? <History /> : null;
}
