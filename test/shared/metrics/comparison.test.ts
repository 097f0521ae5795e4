import { NgramViewer } from '@shared/metrics/results/comparison';
import { corpusStatistics } from '@shared/metrics/results/corpus-statistics';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const viewer = new NgramViewer({ references: [], options: {} });

test('an output is marked by its longest matches and by what the other output lacks', () => {
  expect(viewer.marked('the cat sat down.', ['the cat lay down'], 'the dog sat down.')).toEqual([
    { text: 'the ', matched: 2, differs: false },
    { text: 'cat', matched: 2, differs: true },
    { text: ' sat ', matched: 0, differs: false },
    { text: 'down', matched: 1, differs: false },
    { text: '.', matched: 0, differs: false },
  ]);
});

test('marking never changes the text', () => {
  const text = fc
    .array(fc.constantFrom('a', 'B', ' ', '&quot;', '"', '<skipped>', 'İ', '😀', '1.', '-\n'))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, text, text, fc.boolean(), (output, reference, other, lowercase) => {
      const marked = new NgramViewer({ references: [], options: { lowercase } }).marked(output, [reference], other);
      expect(marked.map((stretch) => stretch.text).join('')).toBe(output);
    }),
    { seed: 1 },
  );
});

test('matched n-grams are clipped', () => {
  expect(viewer.matchedOrders('a a a b', ['a a b']).map(({ ngrams }) => ngrams)).toEqual([
    ['a', 'a', 'b'],
    ['a a', 'a b'],
    ['a a b'],
    [],
  ]);
});

test('gains and losses are changes in clipped matches', () => {
  const [words, pairs] = viewer.changes(
    [
      { references: ['a b c'], outputs: ['a x c', 'a b b'] },
      { references: ['b'], outputs: ['x', 'b'] },
    ],
    () => {},
  );
  expect(words).toEqual({ gained: [{ ngram: 'b', first: 0, second: 2 }], lost: [{ ngram: 'c', first: 1, second: 0 }] });
  expect(pairs).toEqual({ gained: [{ ngram: 'a b', first: 0, second: 1 }], lost: [] });
});

test('corpus statistics count words, types, singletons and unknown words', () => {
  const side = { texts: [{ name: 'A', lines: ['The cat, the dog.', null, 'the cat'] }], known: ['the dog barks.'] };
  // The, cat, ",", the, dog, ".", the, cat. The known text lacks "The", "cat" and ",".
  expect(corpusStatistics([side], {}).rows).toMatchObject([
    {
      segments: 2,
      words: 8,
      wordsWithoutPunctuation: 6,
      vocabulary: 6,
      singletons: 4,
      unknownWords: 4,
      unknownShare: 50,
      unknownVocabulary: 3,
    },
  ]);
  expect(corpusStatistics([side], { lowercase: true }).rows).toMatchObject([
    { vocabulary: 5, singletons: 3, unknownWords: 3 },
  ]);
});
