import type { HumanTable } from '../model/score-tables';
import type { ReportPart } from './report';

/** What stands for an annotator's name: alone, inside another thing's name, and in free text. */
export type Pseudonyms = Record<'annotator' | 'label' | 'prose', (text: string) => string>;

/** The same data under pseudonyms, so that no analysis can print a name. */
export function pseudonymised({ index, table, metrics }: ReportPart, hide: Pseudonyms): ReportPart {
  const { name, systems, labels } = index;
  return {
    index: { ...index, name: hide.label(name), systems: systems.map(hide.label), labels: labels.map(hide.label) },
    table: table && pseudonymisedTable(table, hide),
    metrics: metrics.map((own) => ({
      ...own,
      metric: hide.label(own.metric),
      references: own.references.map(hide.label),
    })),
  };
}

function pseudonymisedTable(table: HumanTable, hide: Pseudonyms): HumanTable {
  const { testSet, human, campaign, criterion, annotators, excluded } = table;
  const supplied = criterion.suppliedSystemScores;
  return {
    ...table,
    testSet: hide.label(testSet),
    human: hide.prose(human),
    campaign: hide.label(campaign),
    criterion: {
      ...criterion,
      name: hide.label(criterion.name),
      suppliedSystemScores:
        supplied && Object.fromEntries(Object.entries(supplied).map(([system, score]) => [hide.label(system), score])),
    },
    annotators: annotators.map(hide.annotator),
    excluded: excluded.map(({ annotator, reason }) => ({
      annotator: hide.annotator(annotator),
      reason: hide.prose(reason),
    })),
  };
}
