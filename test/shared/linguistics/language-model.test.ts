import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readArpa } from '@shared/linguistics/language-model/arpa';
import { trainLanguageModel } from '@shared/linguistics/language-model/kneser-ney';
import { sum } from '@shared/statistics/basics/summary';

const ARPA = `
\\data\\
ngram 1=5
ngram 2=3

\\1-grams:
-99\t<s>\t-0.5
-1\t</s>
-2\t<unk>
-0.6\tthe\t-0.3
-0.8\tcat\t-0.2

\\2-grams:
-0.1\t<s> the
-0.25\tthe cat
-0.4\tcat </s>

\\end\\
`;

test('a listed n-gram has its own probability, and any other backs off', () => {
  const model = readArpa(ARPA, 'tiny.arpa');
  expect(model.wordScores(['the', 'cat'])).toEqual([-0.1, -0.25, -0.4]);
  // cat: -0.5 - 0.8; the unknown dog: -0.2 - 2; the end: -1.
  expect(sum(model.wordScores(['cat', 'dog']))).toBeCloseTo(-4.5, 12);
  expect(
    sum(readArpa(ARPA.replaceAll('\n', '\r\n').replaceAll('\t', ' '), 'tiny.arpa').wordScores(['cat', 'dog'])),
  ).toBeCloseTo(-4.5, 12);
});

test('a damaged file is refused with its line', () => {
  expect(() => readArpa(ARPA.replace('-0.25', 'x'), 'tiny.arpa')).toThrow('tiny.arpa, line 15');
  expect(() => readArpa(ARPA.replace('\\end\\', ''), 'tiny.arpa')).toThrow('cut short');
  expect(() => readArpa(ARPA.replace('-0.25\tthe cat\n', ''), 'tiny.arpa')).toThrow('counts 3 2-grams, but it lists 2');
  expect(() => readArpa(`iARPA\n${ARPA}`, 'tiny.arpa')).toThrow('compile-lm');
  expect(() => readArpa('the cat', 'tiny.arpa')).toThrow('not an ARPA');
});

test('a trained model spreads a probability of one over the next word, after any context', () => {
  const sentence = fc.array(fc.constantFrom('a', 'b', 'c', 'd'), { maxLength: 6 });
  fc.assert(
    fc.property(fc.array(sentence, { minLength: 1, maxLength: 8 }), sentence, (corpus, context) => {
      const model = trainLanguageModel(corpus);
      const next = [...new Set(corpus.flat()), 'unseen'].map(
        (word) => model.wordScores([...context, word])[context.length],
      );
      const total = [...next, model.wordScores(context)[context.length]].reduce((sum, score) => sum + 10 ** score, 0);
      expect(total).toBeCloseTo(1, 10);
    }),
    { seed: 1 },
  );
});
