import { useMemo, useState, type ReactNode } from 'react';
import type { Recipe } from '@shared/analyses';
import { recipeFrom } from '@shared/analyses/choices';
import { obstacleToReplay } from '@shared/statistics/adaptive/replay';
import { AnalysisResult } from '../../analyses/AnalysisResult';
import { Button } from '../../ui/Button';
import { DataTable } from '../../ui/DataTable';
import { CheckboxGroup, NumberField, Select } from '../../ui/fields';
import { Finding, Row, Section } from '../../ui/layout';
import { useScope } from '../scope';

type Trial = Pick<Recipe<'replay'>, 'goal' | 'budget' | 'assist'>;

const FIRST_TRIAL: Trial = { goal: 'best', budget: 1000 };
const RUNS = 1000;

/** A replay takes some seconds, so it waits to be asked for. */
export function ReplaySection(): ReactNode {
  const { index, table, metrics, choices } = useScope();
  const [trial, setTrial] = useState(FIRST_TRIAL);
  const [asked, setAsked] = useState<Trial>();
  const obstacle = useMemo(() => obstacleToReplay({ index, table }, choices), [index, table, choices]);
  if (obstacle) return null;
  return (
    <Section title="What an adaptive campaign would buy" note="Simulated campaigns, answered from these judgments.">
      {metrics.length > 0 && (
        <CheckboxGroup
          label="Metrics that assist"
          value={trial.assist ?? []}
          choices={metrics}
          onChange={(assist) => setTrial({ ...trial, assist: assist.length > 0 ? assist : undefined })}
        />
      )}
      <Row>
        <Select
          label="Goal"
          value={trial.goal}
          choices={[
            { value: 'best', label: 'Find the best system' },
            { value: 'order', label: 'Order all systems' },
          ]}
          onChange={(goal) => setTrial({ ...trial, goal })}
        />
        <NumberField
          label="Budget, in judgments"
          min={1}
          step={1}
          value={trial.budget!}
          onChange={(budget) => setTrial({ ...trial, budget })}
        />
        <Button onClick={() => setAsked(trial)}>Replay</Button>
      </Row>
      {asked && (
        <AnalysisResult
          recipe={recipeFrom({ ...choices, assist: undefined }, { analysis: 'replay', runs: RUNS, ...asked })}
        >
          {({ tables: [replayed] }) => (
            <>
              <Finding>{replayed.summary}</Finding>
              <DataTable table={replayed} />
            </>
          )}
        </AnalysisResult>
      )}
    </Section>
  );
}
