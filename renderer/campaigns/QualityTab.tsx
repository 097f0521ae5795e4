import { Timer } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CampaignSummary } from '@shared/api/campaigns';
import type { AnnotatorQuality, ControlTest, Habits } from '@shared/campaigns/quality';
import { hoursTable, qualityFinding, qualityTable, type QualityRow } from '@shared/campaigns/quality-tables';
import { useAction, useRead } from '../app/operations';
import { Button } from '../ui/Button';
import { DataTable } from '../ui/DataTable';
import { Dialog, FormDialog } from '../ui/Dialog';
import { Select, TextField } from '../ui/fields';
import { Badge, EmptyState, Finding, Row } from '../ui/layout';
import { ActionStatus, Loaded } from '../ui/status';
import styles from './campaigns.module.css';

const TONES = { passed: 'good', failed: 'danger', 'too few checks to tell': 'plain' } as const;
const NONE = <span className="muted">none</span>;

export function QualityTab({ campaign }: { campaign: CampaignSummary }): ReactNode {
  const quality = useRead('campaigns.quality', { campaign: campaign.key });
  return (
    <Loaded query={quality}>
      {(annotators) =>
        annotators.length > 0 ? (
          <Quality campaign={campaign} annotators={annotators} />
        ) : (
          <EmptyState icon={Timer} title="Nothing has been judged yet">
            Once annotators start, their hours, habits and control results appear here.
          </EmptyState>
        )
      }
    </Loaded>
  );
}

function Quality({ campaign, annotators }: { campaign: CampaignSummary; annotators: AnnotatorQuality[] }): ReactNode {
  const criteria = annotators[0].habits.map((habits) => habits.criterion);
  const [criterion, setCriterion] = useState(criteria[0]);
  const [examined, setExamined] = useState<QualityRow>();
  const [excluding, setExcluding] = useState<string>();
  const include = useAction('campaigns.exclude');
  const table = qualityTable(campaign.name, criterion, annotators);
  return (
    <>
      {criteria.length > 1 && (
        <Row>
          <Select label="Criterion" value={criterion} onChange={setCriterion} choices={criteria} />
        </Row>
      )}
      <Finding>{qualityFinding(table.rows)}</Finding>
      <DataTable
        table={table}
        cells={{
          annotator: ({ annotator, excluded }) => (
            <span className={styles.stacked}>
              <bdi>{annotator}</bdi>
              {excluded !== null && <span className={styles.excluded}>excluded: {excluded}</span>}
            </span>
          ),
          mean: ({ habits }, text) => (habits.mean === null ? NONE : text),
          references: ({ habits }, text) => (habits.references.value === null ? NONE : text),
          selfAgreement: ({ habits }, text) => (
            <span className={`${styles.repeats} ${habits.selfAgreement.pairs === 0 ? 'muted' : 'small'}`}>{text}</span>
          ),
          distribution: ({ habits }) => <Histogram bins={habits.distribution} />,
          verdict: (row, verdict) =>
            row.habits.controls.evidence.length === 0 ? (
              <span className="muted">{verdict}</span>
            ) : (
              <Button look="link" onClick={() => setExamined(row)}>
                <span className={styles.stacked}>
                  <Badge tone={TONES[row.habits.controls.verdict]}>{verdict.replace(' to tell', '')}</Badge>{' '}
                  {row.habits.controls.originalHigher} of {row.habits.controls.evidence.length} caught
                </span>
              </Button>
            ),
        }}
        rowActions={({ annotator, excluded }) =>
          excluded === null ? (
            <Button look="quiet" aria-label={`Exclude ${annotator}`} onClick={() => setExcluding(annotator)}>
              Exclude
            </Button>
          ) : (
            <Button
              look="quiet"
              aria-label={`Include ${annotator} again`}
              onClick={() => void include.run({ campaign: campaign.key, annotator, reason: null })}
            >
              Include
            </Button>
          )
        }
      />
      <DataTable table={hoursTable(campaign.name, annotators)} />
      <ActionStatus action={include} />
      {excluding !== undefined && (
        <Exclude campaign={campaign.key} annotator={excluding} onClose={() => setExcluding(undefined)} />
      )}
      {examined && (
        <Evidence
          annotator={examined.annotator}
          test={examined.habits.controls}
          onClose={() => setExamined(undefined)}
        />
      )}
    </>
  );
}

function Exclude({
  campaign,
  annotator,
  onClose,
}: {
  campaign: number;
  annotator: string;
  onClose: () => void;
}): ReactNode {
  const exclude = useAction('campaigns.exclude');
  const [reason, setReason] = useState('');
  async function submit(): Promise<void> {
    if (await exclude.run({ campaign, annotator, reason })) onClose();
  }
  return (
    <FormDialog
      title={`Exclude ${annotator}`}
      submit="Exclude"
      disabled={!reason.trim()}
      onClose={onClose}
      onSubmit={submit}
    >
      <TextField
        label="Reason"
        value={reason}
        onChange={setReason}
        autoFocus
        hint="Their judgments are kept but leave this campaign’s results, each of which reports the exclusion. You can undo it at any time."
      />
      <ActionStatus action={exclude} />
    </FormDialog>
  );
}

function Histogram({ bins }: { bins: Habits['distribution'] }): ReactNode {
  const tallest = Math.max(1, ...bins.map(({ count }) => count));
  const described = bins.map(({ label, count }) => `${label}: ${count}`);
  return (
    <span className={styles.histogram} role="img" aria-label={described.join('; ')} title={described.join('\n')}>
      {bins.map(({ label, count }) => (
        <span key={label} style={{ height: `${(100 * count) / tallest}%` }} />
      ))}
    </span>
  );
}

function Evidence({
  annotator,
  test,
  onClose,
}: {
  annotator: string;
  test: ControlTest;
  onClose: () => void;
}): ReactNode {
  const columns = [
    { key: 'segment', label: 'Segment' },
    { key: 'original', label: 'Original' },
    { key: 'degraded', label: 'Degraded copy' },
  ];
  return (
    <Dialog title={`Controls of ${annotator}`} onClose={onClose}>
      <Finding>
        The original did better in {test.originalHigher} of {test.evidence.length} checks (
        {test.p < 0.001 ? 'p < 0.001' : `p = ${test.p.toFixed(3)}`}): {test.verdict}.
      </Finding>
      <DataTable table={{ title: 'Checks', recipe: {}, columns, rows: test.evidence }} />
    </Dialog>
  );
}
