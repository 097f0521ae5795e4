/** A syntactic word, in the terms of Universal Dependencies. A field that is not known holds `_`. */
export interface Word {
  form: string;
  lemma: string;
  /** The universal tag, such as `NOUN`. */
  upos: string;
  /** The language's own tag, such as Penn's `NNS`. */
  xpos: string;
  /** Such as `Gender=Fem|Number=Plur`. */
  feats: string;
  /** The position of the head in the sentence, from 0; `ROOT` for the root. */
  head: number;
  relation: string;
  spaceAfter: boolean;
}

export const ROOT = -1;

/** One written token that holds several words, as Spanish "del" holds "de" and "el". */
export interface Multiword {
  form: string;
  first: number;
  last: number;
}

/** A predicate with its arguments, each marked on its head word with a PropBank label such as `ARG0`. */
export interface Proposition {
  predicate: number;
  /** Such as `be.01`, or the bare lemma where the sense is not known. */
  sense: string;
  roles: { head: number; label: string }[];
}

export interface Sentence {
  words: Word[];
  multiwords: Multiword[];
  /** Absent where roles have not been labelled. */
  propositions?: Proposition[];
}

export function newWord(form: string, spaceAfter: boolean): Word {
  return { form, lemma: '_', upos: '_', xpos: '_', feats: '_', head: ROOT, relation: '_', spaceAfter };
}

/** A stretch of the written text, and the words that it stands for. */
export interface Token extends Multiword {
  spaceAfter: boolean;
}

export function tokensOf({ words, multiwords }: Sentence): Token[] {
  const tokens: Token[] = [];
  let nextMultiword = 0;
  for (let first = 0; first < words.length;) {
    const { form, last } =
      multiwords[nextMultiword]?.first === first
        ? multiwords[nextMultiword++]
        : { form: words[first].form, last: first };
    tokens.push({ form, first, last, spaceAfter: words[last].spaceAfter });
    first = last + 1;
  }
  return tokens;
}

export function textOf(sentence: Sentence): string {
  return tokensOf(sentence)
    .map((token) => (token.spaceAfter ? `${token.form} ` : token.form))
    .join('')
    .trimEnd();
}

/** For each word, its dependents in order. */
export function dependentsOf(words: { head: number }[]): number[][] {
  const dependents: number[][] = [];
  while (dependents.length < words.length) dependents.push([]);
  for (let position = 0; position < words.length; position++) {
    if (words[position].head !== ROOT) dependents[words[position].head].push(position);
  }
  return dependents;
}

/** A word and all that hangs from it, in no order. */
export function subtreeOf(top: number, dependents: number[][]): number[] {
  const subtree = [top];
  for (let next = 0; next < subtree.length; next++) subtree.push(...dependents[subtree[next]]);
  return subtree;
}

/** `obl` for `obl:agent`. */
export function baseRelation(relation: string): string {
  const colon = relation.indexOf(':');
  return colon < 0 ? relation : relation.slice(0, colon);
}

/** The same tokens, with nothing known of them. */
export function withoutAnalysis({ words, multiwords }: Sentence): Sentence {
  return { words: words.map((word) => newWord(word.form, word.spaceAfter)), multiwords };
}
