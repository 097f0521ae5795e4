import type { Database } from '../store/database';

interface NamingFlags {
  annotator?: string[];
  excludeAnnotator?: string[];
  excludeSystem?: string[];
}

/** The flags with pseudonyms turned back into names, since the commands in a report have only those. */
export async function withOwnNames<Flags extends NamingFlags>(db: Database, flags: Flags): Promise<Flags> {
  const { annotator, excludeAnnotator, excludeSystem } = flags;
  if (![annotator, excludeAnnotator, excludeSystem].flat().some((name) => name?.includes('annotator'))) return flags;
  const { Disguise } = await import('../store/export/disguise');
  const { inward } = new Disguise(db);
  return {
    ...flags,
    annotator: annotator?.map(inward.annotator),
    excludeAnnotator: excludeAnnotator?.map(inward.annotator),
    excludeSystem: excludeSystem?.map(inward.label),
  };
}
