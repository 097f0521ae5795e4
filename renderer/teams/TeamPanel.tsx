import type { ReactNode } from 'react';
import { Method, Stack } from '../ui/layout';
import { LanguageFiles } from './LanguageFiles';
import { OfflineSection } from './OfflineSection';
import { PersonalLinks } from './PersonalLinks';
import { ReadOnlyLink } from './ReadOnlyLink';
import { SharingSection } from './SharingSection';

/** Sharing, personal links and work packages, on a campaign's page. */
export function TeamPanel({ campaign, annotators }: { campaign: number; annotators: string[] }): ReactNode {
  return (
    <Stack loose>
      <SharingSection
        title="Work online"
        note="Each annotator opens a personal link in a browser, with nothing to install. It shows only their own tasks."
        annotators={annotators}
      >
        {(address) => (
          <>
            <PersonalLinks annotators={annotators} address={address} />
            <ReadOnlyLink address={address} />
          </>
        )}
      </SharingSection>
      <OfflineSection campaign={campaign} annotators={annotators} />
      <Method label="Annotators’ languages">
        <LanguageFiles />
      </Method>
    </Stack>
  );
}
