import type { teamsApi } from '@shared/api/teams';
import { backUp, backUpChanges, backupsFolder, listBackups } from '../store/file/backups';
import { campaignByKey } from '../store/campaigns';
import { copyProject } from '../store/file/copies';
import { discardAbandonedBatches } from '../store/dataset-writer/batch';
import { refuseDamaged } from '../store/file/failures';
import { forgetLinks, issueLinks, listLinks, revokeLink } from '../store/links';
import { addChecksum } from '../store/packages/checksum';
import { privateSetting, setPrivateSetting } from '../store/settings';
import { sql } from '../store/sql';
import type { Handlers } from './handler';

export const teamsHandlers: Handlers<typeof teamsApi> = {
  'links.list': (_, { db }) => listLinks(db),
  'links.issue': ({ annotators }, { db }) => issueLinks(db, annotators),
  'links.revoke': ({ annotator }, { db }) => revokeLink(db, annotator),
  'sharing.remember': (served, { db }) => setPrivateSetting(db, 'last-served', served),

  'packages.write': async ({ campaign, annotator, file }, { db, pathOf, report }) =>
    annotator === undefined
      ? (await import('../store/packages/archive')).writePackageArchive(
          db,
          campaignByKey(db, campaign),
          pathOf(file),
          report,
        )
      : (await import('../store/packages/pack')).writePackage(db, campaignByKey(db, campaign), annotator, pathOf(file)),
  'packages.merge': async ({ files }, { db, pathOf, report }) =>
    (await import('../store/packages/merge')).mergePackages(db, files.map(pathOf), report),

  'backups.list': (_, { db }) => ({ folder: backupsFolder(db.name), backups: listBackups(db.name) }),
  'backups.make': (_, { db }) => void backUp(db, 'manual'),
  'project.check': (_, { db }) => refuseDamaged(db),
  'project.maintain': (_, { db }) => {
    discardAbandonedBatches(db);
    if (sql(db, 'SELECT 1 FROM test_sets LIMIT 1').get()) backUpChanges(db);
  },
  'project.saveCopy': ({ file }, { db, pathOf }) =>
    copyProject(db, pathOf(file), (copy) => {
      copy.pragma('secure_delete = ON');
      forgetLinks(copy);
      if (privateSetting(copy, 'package')) addChecksum(copy);
    }),
};
