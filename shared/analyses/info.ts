import type { TestSetCounts } from '../model/counts';
import type { Table } from '../tables/table';
import { defineAnalysis, type LoadContext } from './analysis';
import { selectTestSets } from './judgments';
import { testSet } from './options';

const COLUMNS = [
  { key: 'testSet', label: 'Test set' },
  { key: 'segments', label: 'Segments' },
  { key: 'documents', label: 'Documents' },
  { key: 'systems', label: 'Systems' },
  { key: 'references', label: 'References' },
  { key: 'annotators', label: 'Annotators' },
  { key: 'judgments', label: 'Judgments' },
  { key: 'metrics', label: 'Metrics' },
  { key: 'campaigns', label: 'Campaigns' },
];

function countsTable(rows: TestSetCounts[]): Table<TestSetCounts> {
  const notes = rows
    .filter(({ modelLabelled }) => modelLabelled > 0)
    .map(({ testSet, judgments, modelLabelled }) => {
      const share = modelLabelled === judgments ? 'All' : modelLabelled.toLocaleString('en');
      return `${share} of the judgments in ${testSet} are model-labelled: they come from a language model, not from people.`;
    });
  if (rows.some(({ judgedReferences }) => judgedReferences > 0))
    notes.push('A reference that has been judged counts among the systems too.');
  return { title: 'Contents', recipe: {}, columns: COLUMNS, rows, notes };
}

async function load(recipe: { testSet?: string }, { source }: LoadContext): Promise<TestSetCounts[]> {
  const wanted = await selectTestSets(source, recipe.testSet);
  return (await source.counts()).filter((own) => wanted.some(({ name }) => name === own.testSet));
}

export const info = defineAnalysis({
  name: 'info',
  description: 'count what a project or a file holds',
  options: { testSet },
  load,
  views: { counts: { label: 'Contents', run: (counts) => [countsTable(counts)] } },
});
