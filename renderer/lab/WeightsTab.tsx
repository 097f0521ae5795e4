import { RotateCcw, Save, Sparkles } from 'lucide-react';
import { useDeferredValue, useId, useMemo, useState, type ReactNode } from 'react';
import {
  correlationsOf,
  scoresOf,
  startingWeights,
  type Correlations,
  type Study,
  type StudyPart,
} from '@shared/lab/study';
import { DEFAULT_SEED } from '@shared/model/limits';
import { linkTo } from '../app/route';
import { Analysed } from '../results/workers/analysis';
import { Button } from '../ui/Button';
import { DataTable } from '../ui/DataTable';
import { Card, Columns, Finding, Row, Section, Stack } from '../ui/layout';
import { Notice } from '../ui/status';
import styles from './lab.module.css';
import { SaveDialog } from './SaveDialog';
import { useLabAnalysis } from './use-lab-analysis';
import type { StudyProps } from './WithStudy';

function figure(value: number): string {
  return Number.isNaN(value) ? 'undefined' : value.toFixed(3);
}

function useCorrelations(study: Study, weights: number[]): Correlations {
  const key = useDeferredValue(weights.join());
  return useMemo(() => correlationsOf(scoresOf(study.evidence, key.split(',').map(Number)), study.human), [study, key]);
}

export function WeightsTab(props: StudyProps): ReactNode {
  const { request, study, weights, fit, setWeights } = props;
  const [fitted, setFitted] = useState<Study>();
  const [isSaving, setSaving] = useState(false);
  const [saved, setSaved] = useState<{ name: string; warnings: string[] }>();
  const starting = useCorrelations(study, startingWeights(study));
  const live = useCorrelations(study, weights);
  const current = fit ?? live;
  const hasWeight = study.parts.some((part, position) => !part.unavailable && weights[position] > 0);
  const largest = Math.max(1, 2 * Math.max(...startingWeights(study)));

  return (
    <>
      <Finding>
        <span role="status">
          {fit
            ? `Weights fitted in this way correlate with ${request.human} at r = ${figure(fit.pearson)} on held-out data.`
            : `With these weights, ${study.metric === 'mix' ? 'the mix' : study.label} correlates with ${request.human} at r = ${figure(live.pearson)}, over ${live.n.toLocaleString('en')} outputs.`}
        </span>
      </Finding>
      <Columns>
        <Card>
          {study.parts.map((part, position) => (
            <WeightSlider
              key={part.name}
              part={part}
              max={largest}
              value={weights[position]}
              onChange={(weight) => setWeights(weights.with(position, weight))}
            />
          ))}
          <Row>
            <Button look="primary" icon={Sparkles} keys="F" onClick={() => setFitted(study)}>
              Fit the weights
            </Button>
            <Button icon={Save} keys="S" disabled={!hasWeight} onClick={() => setSaving(true)}>
              Save as a metric
            </Button>
            <Button look="quiet" icon={RotateCcw} keys="R" onClick={() => setWeights()}>
              Reset
            </Button>
          </Row>
        </Card>
        <Card>
          <CorrelationBars
            rows={[
              { label: fit ? 'Fitted, on held-out data' : 'These weights', ...current },
              ...(fit
                ? []
                : [
                    { label: 'Starting weights', ...starting },
                    ...(study.yardstick ? [{ label: 'chrF', ...study.yardstick }] : []),
                  ]),
            ]}
          />
          <p className="muted small">
            {fit
              ? 'These are the means over the folds. The weights themselves were fitted to all the judgments, so a figure on those would flatter them.'
              : 'Only the proportions of the weights matter. Weights moved until this figure is high are fitted to these judgments too: publish a cross-validated figure.'}
          </p>
        </Card>
      </Columns>
      {saved && (
        <Notice tone="good">
          Saved as “{saved.name}”.{' '}
          <a href={linkTo('metrics', { testSet: request.testSet, metric: saved.name })}>See its scores</a>
        </Notice>
      )}
      {saved?.warnings.map((warning) => (
        <Notice key={warning} tone="caution">
          {warning}
        </Notice>
      ))}
      {fitted === study && <FitResult {...props} />}
      {isSaving && <SaveDialog {...props} onClose={() => setSaving(false)} onSaved={setSaved} />}
    </>
  );
}

function WeightSlider({
  part,
  value,
  max,
  onChange,
}: {
  part: StudyPart;
  value: number;
  max: number;
  onChange: (weight: number) => void;
}): ReactNode {
  const id = useId();
  return (
    <div className={styles.slider}>
      <label htmlFor={id}>{part.label}</label>
      {part.unavailable ? (
        <span className="muted small">Cannot run: {part.unavailable}.</span>
      ) : (
        <>
          <input
            id={id}
            type="range"
            min={0}
            max={max}
            step={0.01}
            value={value}
            onChange={({ target }) => onChange(target.valueAsNumber)}
          />
          <span aria-hidden>{value.toFixed(2)}</span>
        </>
      )}
    </div>
  );
}

function CorrelationBars({ rows }: { rows: { label: string; pearson: number; kendall: number }[] }): ReactNode {
  return (
    <Stack>
      {(['pearson', 'kendall'] as const).map((statistic) => (
        <div key={statistic}>
          <p className={styles.statistic}>{statistic === 'pearson' ? 'Pearson’s r' : 'Kendall’s τ-b'}</p>
          {rows.map((row, position) => (
            <div key={row.label} className={styles.slider}>
              <span>{row.label}</span>
              <span className={styles.track}>
                <span data-current={position === 0} style={{ width: `${100 * Math.max(row[statistic] || 0, 0)}%` }} />
              </span>
              <span>{figure(row[statistic])}</span>
            </div>
          ))}
        </div>
      ))}
    </Stack>
  );
}

function FitResult({ request, study, setWeights }: StudyProps): ReactNode {
  return (
    <Section title="Fitted weights">
      <Analysed analysis={useLabAnalysis('crossValidatedFit', study, { seed: DEFAULT_SEED })}>
        {({ weights, table }) => {
          const mean = table.rows[table.rows.length - 1];
          const fit = {
            human: request.human,
            pearson: Number(mean.fittedPearson),
            kendall: Number(mean.fittedKendall),
          };
          return (
            <>
              <Finding>{table.summary}</Finding>
              <Notice
                action={
                  <Button keys="U" onClick={() => setWeights(weights, fit)}>
                    Use these weights
                  </Button>
                }
              >
                {study.parts
                  .flatMap(({ label, unavailable }, part) =>
                    unavailable ? [] : `${label} ${weights[part].toFixed(2)}`,
                  )
                  .join(', ')}
              </Notice>
              <DataTable table={table} />
            </>
          );
        }}
      </Analysed>
    </Section>
  );
}
