import { LanguageModel, NEVER, SENTENCE_END, SENTENCE_START, UNKNOWN_WORD } from './language-model';

const DISCOUNT = 0.75;
/** No token holds a tab. */
const JOINER = '\t';

/** Interpolated Kneser-Ney smoothing with one discount (Chen and Goodman 1998). */
export function trainLanguageModel(sentences: Iterable<string[]>, order = 3): LanguageModel {
  const counts = countNgrams(sentences, order);
  counts[0].set(UNKNOWN_WORD, counts[0].get(UNKNOWN_WORD) ?? 0);
  const probabilities = new Map<string, number>();
  const backOffs = new Map<string, number>();
  for (const ofOneLength of counts) {
    const contexts = new Map<string, { total: number; kinds: number }>();
    for (const [ngram, count] of ofOneLength) {
      const { total, kinds } = contexts.get(withoutLast(ngram)) ?? { total: 0, kinds: 0 };
      contexts.set(withoutLast(ngram), { total: total + count, kinds: kinds + Math.sign(count) });
    }
    for (const [ngram, count] of ofOneLength) {
      const { total, kinds } = contexts.get(withoutLast(ngram)) ?? { total: 0, kinds: 0 };
      const leftOver = (DISCOUNT * kinds) / total;
      const lower = probabilities.get(withoutFirst(ngram)) ?? 1 / counts[0].size;
      probabilities.set(ngram, Math.max(count - DISCOUNT, 0) / total + leftOver * lower);
      backOffs.set(withoutLast(ngram), leftOver);
    }
  }
  const model = new LanguageModel();
  model.set([SENTENCE_START], NEVER, Math.log10(backOffs.get(SENTENCE_START) ?? 1));
  for (const [ngram, probability] of probabilities) {
    model.set(ngram.split(JOINER), Math.log10(probability), Math.log10(backOffs.get(ngram) ?? 1));
  }
  return model;
}

/** By length. An n-gram that can be extended to the left counts the different words before it, not its occurrences. */
function countNgrams(sentences: Iterable<string[]>, order: number): Map<string, number>[] {
  const counts = Array.from({ length: order }, () => new Map<string, number>());
  const add = (length: number, ngram: string): void =>
    void counts[length - 1].set(ngram, (counts[length - 1].get(ngram) ?? 0) + 1);
  for (const tokens of sentences) {
    const words = [SENTENCE_START, ...tokens, SENTENCE_END];
    for (let end = 2; end <= words.length; end++) {
      const length = Math.min(order, end);
      add(length, words.slice(end - length, end).join(JOINER));
    }
  }
  for (let length = order; length > 1; length--) {
    for (const ngram of counts[length - 1].keys()) add(length - 1, withoutFirst(ngram));
  }
  return counts;
}

function withoutFirst(ngram: string): string {
  return ngram.includes(JOINER) ? ngram.slice(ngram.indexOf(JOINER) + 1) : '';
}

function withoutLast(ngram: string): string {
  return ngram.slice(0, Math.max(ngram.lastIndexOf(JOINER), 0));
}
