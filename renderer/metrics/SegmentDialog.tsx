import { Fragment, type ReactNode } from 'react';
import { LAB_METRICS } from '@shared/api/lab';
import type { SegmentExplanation } from '@shared/api/metrics';
import type { MatchedOrder } from '@shared/metrics/results/comparison';
import type { TerStep } from '@shared/metrics/ter/edits';
import { counted, listed } from '@shared/text/phrases';
import { useRead } from '../app/operations';
import { linkTo } from '../app/route';
import { Dialog } from '../ui/Dialog';
import { Badge, Row, Section, Stack } from '../ui/layout';
import { Loaded, Notice } from '../ui/status';
import { directionOf, TextBlock } from '../ui/TextBlock';
import { systemLabel, type TabProps } from './choices';
import { MarkedOutput } from './MarkedOutput';
import styles from './marks.module.css';

interface Props extends TabProps {
  /** The stored metric whose references are shown. */
  metric: string;
  segment: string;
  system: string;
  onClose: () => void;
}

/** Why one output got its scores: the n-grams that it matches, and TER's edits. */
export function SegmentDialog({ testSet, onClose, ...output }: Props): ReactNode {
  const explanation = useRead('metrics.explain', { testSet: testSet.name, ...output });
  const system = systemLabel(testSet, output.system);
  const language = testSet.targetLanguage;
  return (
    <Dialog title={`${system}, segment ${output.segment}`} wide onClose={onClose}>
      <Loaded query={explanation}>
        {({ position, source, references, scores, matches, edits }) => (
          <Stack>
            <Row>
              {scores.map(({ metric, score }) => (
                <Badge key={metric.name}>
                  {metric.label} {score.toFixed(metric.digits)}
                </Badge>
              ))}
              {scores
                .filter(({ metric }) => LAB_METRICS.some((name) => name === metric.name))
                .map(({ metric }) => (
                  <a
                    key={metric.name}
                    href={linkTo('metrics', {
                      tab: 'lab',
                      lab: 'trace',
                      labMetric: metric.name,
                      references: JSON.stringify(metric.references),
                      testSet: testSet.name,
                      system: output.system,
                      position: String(position),
                    })}
                  >
                    Trace {metric.label}
                  </a>
                ))}
            </Row>
            {source !== null && <TextBlock compact label="Source" text={source} language={testSet.sourceLanguage} />}
            {references.map(({ name, text }) => (
              <TextBlock key={name} compact label={name} text={text} language={language} />
            ))}
            {matches && <MarkedOutput marked={matches.marked} language={language} label={system} />}
            {edits ? (
              <Edits edits={edits} language={language} />
            ) : (
              <Notice>Matches and edits need this output’s text and a reference.</Notice>
            )}
            {matches && <MatchedNgrams orders={matches.orders} language={language} />}
          </Stack>
        )}
      </Loaded>
    </Dialog>
  );
}

function MatchedNgrams({ orders, language }: { orders: MatchedOrder[]; language: string | null }): ReactNode {
  return (
    <Section title="Matched n-grams">
      <dl className={styles.orders}>
        {orders.map(({ ngrams, total }, order) => (
          <Fragment key={order}>
            <dt>
              {order + 1}-grams: {ngrams.length} of {total}
            </dt>
            <dd>
              <ul className={styles.ngrams} lang={language ?? ''} dir={directionOf(ngrams.join(' '))}>
                {ngrams.map((ngram, at) => (
                  <li key={at}>{ngram}</li>
                ))}
              </ul>
            </dd>
          </Fragment>
        ))}
      </dl>
    </Section>
  );
}

const EDIT_NAMES: Record<TerStep['kind'], string> = { match: '', substitute: 'sub', insert: 'ins', delete: 'del' };

function Edits({
  edits,
  language,
}: {
  edits: NonNullable<SegmentExplanation['edits']>;
  language: string | null;
}): ReactNode {
  const { steps, shifts, reference, meanLength } = edits;
  const count = (kind: TerStep['kind']): number => steps.filter((step) => step.kind === kind).length;
  const parts = listed([
    counted(shifts.length, 'shift'),
    counted(count('substitute'), 'substitution'),
    counted(count('insert'), 'insertion'),
    counted(count('delete'), 'deletion'),
  ]);
  return (
    <Section
      title={`TER edits: ${edits.edits} for ${Number(meanLength.toFixed(1))} reference words`}
      note={`${parts}. The output, once shifted, is on top, and ${reference} under it.`}
    >
      <ol
        className={styles.steps}
        lang={language ?? ''}
        dir={directionOf(steps.map((step) => step.reference ?? '').join(' '))}
      >
        {steps.map(({ kind, moved, ...words }, at) => (
          <li key={at} data-kind={kind} data-moved={moved}>
            <span>{words.output}</span>
            <span className="muted">{words.reference}</span>
            <span className="muted small" lang="en">
              {[moved && 'shift', EDIT_NAMES[kind]].filter(Boolean).join(', ')}
            </span>
          </li>
        ))}
      </ol>
    </Section>
  );
}
