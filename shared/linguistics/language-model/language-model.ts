import { NgramTrie, NO_NGRAM } from './ngram-trie';

export const SENTENCE_START = '<s>';
export const SENTENCE_END = '</s>';
export const UNKNOWN_WORD = '<unk>';
/** What SRILM writes for a probability of 0. */
export const NEVER = -99;

/** What KenLM gives an unknown word when the model has no `<unk>`. */
const MISSING_UNKNOWN = -100;
const NO_WORD = -1;

/** A back-off n-gram model. Probabilities are logarithms to base 10, as in ARPA files. */
export class LanguageModel {
  order = 0;
  private readonly ids = new Map<string, number>();
  /** N-grams are read from the last word back, so that one walk finds the longest match. */
  private readonly trie = new NgramTrie();
  /** By node. The probability is NaN for one that is only on the way to longer n-grams. */
  private readonly probabilities: number[] = [NaN];
  private readonly backOffs: number[] = [0];

  get vocabularySize(): number {
    return this.ids.size;
  }

  knows(word: string): boolean {
    return this.ids.has(word);
  }

  set(ngram: string[], probability: number, backOff: number): void {
    let node = NO_NGRAM;
    for (let position = ngram.length - 1; position >= 0; position--) {
      let id = this.ids.get(ngram[position]);
      if (id === undefined) this.ids.set(ngram[position], (id = this.ids.size));
      node = this.trie.grow(node, id);
      if (node < this.probabilities.length) continue;
      this.probabilities.push(NaN);
      this.backOffs.push(0);
    }
    this.probabilities[node] = probability;
    this.backOffs[node] = backOff;
    this.order = Math.max(this.order, ngram.length);
  }

  /** The log probability of each word of a sentence, and then of its end. */
  wordScores(tokens: string[]): number[] {
    const known = tokens.map((token) => (this.knows(token) ? token : UNKNOWN_WORD));
    const words = [SENTENCE_START, ...known, SENTENCE_END].map((word) => this.ids.get(word) ?? NO_WORD);
    return words.slice(1).map((_, position) => this.scoreAt(words, position + 1));
  }

  private scoreAt(words: number[], position: number): number {
    let probability = MISSING_UNKNOWN;
    let matched = 1;
    this.walk(words, position, (node, length) => {
      if (Number.isNaN(this.probabilities[node])) return;
      probability = this.probabilities[node];
      matched = length;
    });
    this.walk(words, position - 1, (node, length) => {
      if (length >= matched && length < this.order) probability += this.backOffs[node];
    });
    return probability;
  }

  /** Visits the n-grams that end at a position, shortest first. */
  private walk(words: number[], end: number, visit: (node: number, length: number) => void): void {
    let node = NO_NGRAM;
    for (let position = end; position >= 0; position--) {
      node = this.trie.child(node, words[position]);
      if (node === NO_NGRAM) return;
      visit(node, end - position + 1);
    }
  }
}
