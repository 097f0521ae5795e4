import { FileText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ReportForm } from '../report/ReportForm';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { useChoices } from './choices';

/** Opens the report's form, filled in with what the screen shows. */
export function ReportButton({ testSet }: { testSet: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [{ method, clusters, domain, excludeSystems, normalise }] = useChoices();
  return (
    <>
      <Button icon={FileText} keys="R" onClick={() => setOpen(true)}>
        Report…
      </Button>
      {isOpen && (
        <Dialog title="Report" onClose={() => setOpen(false)}>
          <ReportForm initial={{ testSets: [testSet], method, clusters, domain, excludeSystems, normalise }} />
        </Dialog>
      )}
    </>
  );
}
