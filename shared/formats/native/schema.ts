import * as z from 'zod';
import { datasetRecord } from '../../model/records';
import { protocols } from '../../protocols';
import { datasetHeader } from './jsonl';
import { RECORD_MEANINGS } from './record-meanings';

const schemaOf = (type: z.ZodType): object => {
  const { $schema: _, ...schema } = z.toJSONSchema(type, { io: 'input', unrepresentable: 'any' });
  return schema;
};

/** The JSON Schema of one line of a dataset, from the same definitions that check an import. */
export function datasetSchema(): string {
  const schema = {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: 'One line of an Assay dataset',
    description:
      "A campaign's settings and its judgments' payloads follow the definitions named for its protocol. " +
      'Spans are half-open ranges of Unicode code points.',
    oneOf: [
      { description: 'The first line, with the version of this layout.', ...schemaOf(datasetHeader) },
      ...datasetRecord.options.map((record) => ({
        description: RECORD_MEANINGS[record.shape.type.value],
        ...schemaOf(record),
      })),
    ],
    $defs: Object.fromEntries(
      protocols.flatMap(({ name, settings, payload }) => [
        [`${name}-settings`, schemaOf(settings)],
        [`${name}-payload`, schemaOf(payload)],
      ]),
    ),
  };
  return `${JSON.stringify(schema, null, 2)}\n`;
}
