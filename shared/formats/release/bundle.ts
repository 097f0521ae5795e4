import type { ReleaseOptions } from '../../api/export';
import type { Dataset, OutputFile } from '../format';
import { datasetLines } from '../native/jsonl';
import { datasetSchema } from '../native/schema';
import { spreadsheetText } from '../tables/tidy';
import { tidyRows } from '../tables/tidy-rows';
import { type CardFacts, datasetCard } from './card';
import { publicDataset, quotesWithheldText } from './public-dataset';

export function releaseFiles(
  whole: Dataset,
  options: ReleaseOptions,
  facts: Omit<CardFacts, 'droppedCampaigns'>,
): OutputFile[] {
  const dataset = publicDataset(whole, options);
  const droppedCampaigns = [...whole.records('campaign')]
    .filter(({ protocol }) => quotesWithheldText(protocol, options))
    .map(({ name }) => name);
  return [
    { path: 'README.md', chunks: [datasetCard(dataset, options, { ...facts, droppedCampaigns })] },
    { path: 'dataset.jsonl', chunks: datasetLines(dataset) },
    // What the table has no place for is in the dataset beside it.
    {
      path: 'judgments.csv',
      chunks: spreadsheetText(
        tidyRows(dataset, () => {}),
        ',',
      ),
    },
    { path: 'dataset.schema.json', chunks: [datasetSchema()] },
  ];
}
