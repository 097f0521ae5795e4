import { Waypoints } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '../app/operations';
import { navigate, useRoute } from '../app/route';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/layout';
import { Loaded } from '../ui/status';
import { Tabs } from '../ui/Tabs';
import { WithTestSet } from '../ui/test-sets';
import { FrameAgreement } from './FrameAgreement';
import { FrameScores } from './FrameScores';

export function HmeantResults(): ReactNode {
  return <WithTestSet>{({ name }) => <OfTestSet testSet={name} />}</WithTestSet>;
}

function OfTestSet({ testSet }: { testSet: string }): ReactNode {
  const query = useRead('hmeant.campaigns', { testSet });
  const { human, adjudicated } = useRoute().parameters;
  return (
    <Loaded query={query}>
      {(campaigns) => {
        const campaign =
          campaigns.find((each) => each.human === human) ??
          campaigns.find((each) => each.name === human) ??
          campaigns.at(0);
        if (!campaign) return <NothingYet testSet={testSet} />;
        const tabs = [
          {
            name: 'scores',
            label: 'Scores and roles',
            content: <FrameScores campaign={campaign} adjudicated={adjudicated === '1'} />,
          },
          { name: 'agreement', label: 'Agreement by stage', content: <FrameAgreement campaign={campaign} /> },
        ];
        return <Tabs key={campaign.key} label="HMEANT results" parameter="view" tabs={tabs} />;
      }}
    </Loaded>
  );
}

function NothingYet({ testSet }: { testSet: string }): ReactNode {
  return (
    <EmptyState
      icon={Waypoints}
      title="No semantic frames yet"
      action={
        <Button
          look="primary"
          keys="N"
          onClick={() => navigate('campaigns', { new: '1', testSet, protocol: 'hmeant' })}
        >
          Design an HMEANT campaign
        </Button>
      }
    >
      HMEANT asks whether a translation keeps who did what to whom, when, where and why.
    </EmptyState>
  );
}
