import { ArrowLeftRight, ChevronLeft, ChevronRight } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import type { ComparedSegment, SystemComparison } from '@shared/api/metrics';
import { ranked } from '@shared/metrics/results/findings';
import type { MetricSummary } from '@shared/metrics/results/overview';
import { counted } from '@shared/text/phrases';
import { useRead } from '../app/operations';
import { linkTo, setParameters } from '../app/route';
import { Button } from '../ui/Button';
import { Select } from '../ui/fields';
import { Badge, Card, Columns, Finding, Row, Stack } from '../ui/layout';
import { Loaded, Notice } from '../ui/status';
import { Tabs } from '../ui/Tabs';
import { TextBlock } from '../ui/TextBlock';
import { systemLabel, useChoice, useStoredMetric, type PairProps, type TabProps } from './choices';
import { MarkedOutput, Stretch } from './MarkedOutput';
import styles from './marks.module.css';
import { NgramChanges } from './NgramChanges';
import { SegmentDialog } from './SegmentDialog';

const PAGE = 20;

export default function CompareTab({ testSet }: TabProps): ReactNode {
  const [metric, metricSelect] = useStoredMetric(testSet.metrics);
  const overview = useRead('metrics.overview', { testSet: testSet.name });
  const summary = overview.data?.metrics.find(({ name }) => name === metric);
  const systems = summary
    ? ranked(overview.data!.rows, summary)
        .filter(({ segments }) => segments > 0)
        .map(({ system }) => system)
    : [];
  // The best system is compared with the next, until the user chooses.
  const [second, setSecond] = useChoice('second', systems);
  const [first, setFirst] = useChoice(
    'first',
    systems.filter((system) => system !== second),
  );
  const choices = systems.map((value) => ({ value, label: systemLabel(testSet, value) }));
  const pair = { testSet: testSet.name, metric, first: systems.length > 1 ? first : second, second };

  return (
    <Loaded query={overview}>
      {() =>
        systems.length < 2 ? (
          <Stack>
            <Row>{metricSelect}</Row>
            {systems.length === 1 ? (
              <Segments key={metric} testSet={testSet} pair={pair} />
            ) : (
              <Notice>This metric has only system scores, so there are no segments to compare.</Notice>
            )}
          </Stack>
        ) : (
          <Stack>
            <Row>
              {metricSelect}
              <Select
                label="From"
                value={first}
                choices={choices.filter(({ value }) => value !== second)}
                onChange={setFirst}
              />
              <Select label="To" value={second} choices={choices} onChange={setSecond} />
              <Button icon={ArrowLeftRight} keys="S" onClick={() => setParameters({ first: second, second: first })}>
                Swap
              </Button>
            </Row>
            <Tabs
              label="Comparison"
              parameter="view"
              tabs={[
                {
                  name: 'segments',
                  label: 'Segments',
                  content: <Segments key={JSON.stringify(pair)} testSet={testSet} pair={pair} />,
                },
                {
                  name: 'ngrams',
                  label: 'N-grams gained and lost',
                  content: <NgramChanges testSet={testSet} pair={pair} />,
                },
              ]}
            />
          </Stack>
        )
      }
    </Loaded>
  );
}

const ORDERS = [
  { value: 'gains', label: 'Greatest gain first' },
  { value: 'losses', label: 'Greatest loss first' },
  { value: 'position', label: 'Test set order' },
] as const;

const ORDERS_OF_ONE = [
  { value: 'gains', label: 'Best first' },
  { value: 'losses', label: 'Worst first' },
  ORDERS[2],
] as const;

function Segments({ testSet, pair }: PairProps): ReactNode {
  const [order, setOrder] = useChoice(
    'order',
    ORDERS.map(({ value }) => value),
  );
  const isAlone = pair.first === pair.second;
  const [offset, setOffset] = useState(0);
  const [explained, setExplained] = useState<{ segment: string; system: string }>();
  const top = useRef<HTMLDivElement>(null);
  const comparison = useRead('metrics.compare', { ...pair, order, offset, limit: PAGE }, { keepPrevious: true });
  const turnTo = (first: number): void => {
    setOffset(first);
    top.current?.scrollIntoView({ block: 'nearest' });
  };

  const page = ({ metric, better, worse, level, segments }: SystemComparison): ReactNode => (
    <Stack>
      <div ref={top}>
        <Finding>
          {isAlone
            ? `${systemLabel(testSet, pair.first)} is the only system with ${metric.label} scores. Choose a score to see why.`
            : `By ${metric.label}, ${systemLabel(testSet, pair.second)} is better than ${systemLabel(testSet, pair.first)} on ${counted(better, 'segment')}, worse on ${worse.toLocaleString('en')} and level on ${level.toLocaleString('en')}.`}
        </Finding>
      </div>
      <Row>
        <Select
          label="Order"
          value={order}
          choices={isAlone ? ORDERS_OF_ONE : ORDERS}
          onChange={(chosen) => {
            setOrder(chosen);
            setOffset(0);
          }}
        />
      </Row>
      <p className={styles.legend}>
        <Stretch text="matches a reference" matched={2} differs={false} />
        {!isAlone && <Stretch text="differs, and matches" matched={2} differs />}
        {!isAlone && <Stretch text="differs, and does not match" matched={0} differs />}
      </p>
      {segments.map((segment) => (
        <SegmentCard
          key={segment.id}
          testSet={testSet}
          pair={pair}
          metric={metric}
          segment={segment}
          onExplain={(system) => setExplained({ segment: segment.id, system })}
        />
      ))}
      <Row>
        <Button icon={ChevronLeft} keys="P" disabled={offset === 0} onClick={() => turnTo(offset - PAGE)}>
          Previous
        </Button>
        <Button
          icon={ChevronRight}
          keys="N"
          disabled={offset + PAGE >= better + worse + level}
          onClick={() => turnTo(offset + PAGE)}
        >
          Next
        </Button>
        <span className="muted">
          Page {offset / PAGE + 1} of {Math.max(1, Math.ceil((better + worse + level) / PAGE))}
        </span>
      </Row>
      {explained && (
        <SegmentDialog testSet={testSet} metric={pair.metric} {...explained} onClose={() => setExplained(undefined)} />
      )}
    </Stack>
  );
  return <Loaded query={comparison}>{page}</Loaded>;
}

function SegmentCard({
  testSet,
  pair,
  metric,
  segment,
  onExplain,
}: PairProps & { metric: MetricSummary; segment: ComparedSegment; onExplain: (system: string) => void }): ReactNode {
  const { id, source, references, outputs } = segment;
  const systems = [...new Set([pair.first, pair.second])];
  const change = outputs[1].score - outputs[0].score;
  const isGain = change > 0 === (metric.direction === 'higher');
  return (
    <Card>
      <Row>
        <a href={linkTo('data', { testSet: testSet.name, segment: id })}>Segment {id}</a>
        {systems.length > 1 && (
          <Badge tone={change === 0 ? 'plain' : isGain ? 'good' : 'danger'}>
            {change === 0
              ? 'level'
              : `${change > 0 ? '+' : '−'}${Math.abs(change).toFixed(metric.digits)} ${metric.label}, ${isGain ? 'better' : 'worse'}`}
          </Badge>
        )}
      </Row>
      <Columns>
        {source !== null && <TextBlock compact label="Source" text={source} language={testSet.sourceLanguage} />}
        <Stack>
          {references.map(({ name, text }) => (
            <TextBlock key={name} compact label={name} text={text} language={testSet.targetLanguage} />
          ))}
        </Stack>
      </Columns>
      <Columns>
        {systems.map((system, side) => {
          const { marked, score } = outputs[side];
          const figure = `${metric.label} ${score.toFixed(metric.digits)}`;
          const label = (
            <>
              {systemLabel(testSet, system)}
              {' · '}
              <Button
                look="link"
                aria-label={`Explain ${figure} of ${systemLabel(testSet, system)} on segment ${id}`}
                onClick={() => onExplain(system)}
              >
                {figure}
              </Button>
            </>
          );
          return marked ? (
            <MarkedOutput key={system} marked={marked} language={testSet.targetLanguage} label={label} />
          ) : (
            <p key={system}>{label}</p>
          );
        })}
      </Columns>
    </Card>
  );
}
