import type { ReactNode } from 'react';
import { adaptiveDesign, goalCriterion, type Adaptive } from '@shared/campaigns/adaptive';
import type { Goal } from '@shared/model/score-tables';
import { defaultMargin } from '@shared/statistics/adaptive/race';
import { useRead } from '../../host/operations';
import { Checkbox, CheckboxGroup, NumberField, Select } from '../../ui/fields';
import { Method, Row } from '../../ui/layout';
import { adaptiveOf, criteriaOf, type PartProps } from './draft';

const JUDGMENTS_A_SYSTEM = 100;
const PACKAGE_ROUNDS = 4;

export function GoalFields(props: PartProps): ReactNode {
  const { draft, redesign } = props;
  const { systems, budget } = draft.design;
  const adaptive = adaptiveOf(draft);
  function choose(goal: Goal | 'none'): void {
    if (goal === 'none') return redesign({ adaptive: undefined });
    redesign({
      adaptive: adaptiveDesign.parse({ ...adaptive, goal }),
      budget: budget ?? { unit: 'judgments', amount: JUDGMENTS_A_SYSTEM * Math.max(2, systems.length) },
      equalDomains: false,
    });
  }
  return (
    <>
      <Select
        label="Goal"
        hint="With a goal the campaign is adaptive: it spends its budget on the comparisons that are still open."
        value={adaptive?.goal ?? 'none'}
        onChange={choose}
        choices={[
          { value: 'none', label: 'None: judge every system equally often' },
          { value: 'best', label: 'Find the best' },
          { value: 'order', label: 'Order all systems' },
          { value: 'baseline', label: 'Compare with a baseline' },
        ]}
      />
      {adaptive && <Aim {...props} adaptive={adaptive} />}
    </>
  );
}

function Aim({ draft, testSet, redesign, adaptive }: PartProps & { adaptive: Adaptive }): ReactNode {
  const { goal, top, baseline = '', assist, rounds } = adaptive;
  const change = (changes: Partial<Adaptive>): void => redesign({ adaptive: { ...adaptive, ...changes } });
  const metrics = useRead('results.testSets', {}).data?.find(({ name }) => name === testSet.name)?.metrics ?? [];
  const criteria = criteriaOf(draft);
  const criterion = goalCriterion(adaptive, criteria);
  if (!criterion) return null;
  const usual = defaultMargin(criterion);
  return (
    <>
      <Row>
        {goal === 'best' && (
          <NumberField label="How many" value={top} onChange={(count) => change({ top: count })} min={1} />
        )}
        {goal === 'baseline' && (
          <Select
            label="Baseline"
            value={baseline}
            onChange={(name) => change({ baseline: name })}
            choices={draft.design.systems}
          />
        )}
        {criteria.length > 1 && (
          <Select
            label="By"
            value={criterion.name}
            onChange={(name) => change({ criterion: name, margin: undefined })}
            choices={criteria.map(({ name }) => name)}
          />
        )}
        <NumberField
          label={`Too small a difference to matter${usual === 0 ? ' (0: a fiftieth of the range)' : ''}`}
          value={adaptive.margin ?? usual}
          onChange={(margin) => change({ margin: margin === usual ? undefined : margin })}
          min={0}
          step="any"
        />
      </Row>
      {criterion.yields === 'scores' && metrics.length > 0 && (
        <CheckboxGroup
          label="Metrics that assist"
          hint="A good one saves judgments. A poor or biased one saves none, and does not move the scores."
          value={assist}
          onChange={(chosen) => change({ assist: chosen })}
          choices={metrics}
        />
      )}
      <Method label="Rounds">
        <Checkbox
          label="Work goes out in a few large rounds"
          hint="For work packages. Each round is drawn when the last is in."
          value={rounds !== undefined}
          onChange={(isInRounds) => change({ rounds: isInRounds ? PACKAGE_ROUNDS : undefined })}
        />
        {rounds !== undefined && (
          <NumberField
            label="Number of rounds"
            value={rounds}
            onChange={(count) => change({ rounds: count })}
            min={1}
            max={100}
          />
        )}
      </Method>
    </>
  );
}
