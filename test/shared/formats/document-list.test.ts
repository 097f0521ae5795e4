import { readDocumentList } from '@shared/formats/texts/document-list';
import { expect, test } from 'vitest';

const read = (text: string) => readDocumentList(text.split('\n'), 'documents.tsv');
const LIST = 'news\td1\nnews\td1\nnews\td2\ntalk\td3';

test.each([LIST, LIST.replaceAll('\t', ','), LIST.replaceAll('\t', '; '), LIST.replace(/\w+/g, '"$&"')])(
  'a list of domains and documents reads alike as %j',
  (text) =>
    expect(read(text)).toEqual([
      { domain: 'news', document: 'd1' },
      { domain: 'news', document: 'd1' },
      { domain: 'news', document: 'd2' },
      { domain: 'talk', document: 'd3' },
    ]),
);

test.each(['Rain, 2020\nWind, 2020\nWind, 2021', 'Rain, again\nWind, at last', 'Rain, again\nWind'])(
  'a comma stays in the names %j',
  (text) => expect(read(text)).toEqual(text.split('\n').map((document) => ({ document }))),
);

test('swapped columns, and one name for two documents, are refused', () => {
  expect(() => read(LIST.replace(/(\w+)\t(\w+)/g, '$2\t$1'))).toThrow('has the domain first');
  expect(() => read('news\t1\nnews\t2\ntalk\t1\ntalk\t2')).toThrow('line 3: the document "1" came earlier');
});

test.each([',', ';'])('domains of one document each are read before a "%s"', (separator) =>
  expect(read('news bridge\nnews bridge\nscience bees'.replaceAll(' ', separator))).toEqual([
    { domain: 'news', document: 'bridge' },
    { domain: 'news', document: 'bridge' },
    { domain: 'science', document: 'bees' },
  ]),
);
