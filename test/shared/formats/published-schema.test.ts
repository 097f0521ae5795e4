import { resolve } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { datasetSchema } from '@shared/formats/native/schema';

test('docs/dataset.schema.json is current: if it is not, `npm run schema` rewrites it', async () => {
  const filepath = resolve('docs/dataset.schema.json');
  await expect(await format(datasetSchema(), { ...(await resolveConfig(filepath)), filepath })).toMatchFileSnapshot(
    filepath,
  );
});
