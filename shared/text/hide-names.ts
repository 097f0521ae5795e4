// Finds annotators' names in what people type: whole or in part, in any letter case, with or without accents.

export const PSEUDONYM = /^annotator-[\da-f]{6,}$/;

/** Stands for a name that several annotators share. */
const SOMEONE = 'an annotator';

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

/** Roles, titles and what readers put where a file names nobody. They are in many names, and point to no one. */
const NO_ONES =
  setOf(`annotator rater judge evaluator reviewer worker user translator linguist student expert researcher
  labeller labeler editor human model system reference team group native speaker guest admin anonymous unknown default
  test pilot first second third one two three you me the and mr mrs ms dr prof jr average mean merged score mqm esa pre
  filled prefilled`);

/** Hidden only with a capital. In "I will mark it" a pseudonym would spoil the sentence, and give the name away. */
const ALSO_WORDS =
  setOf(`will mark may bill grant rose june april hope joy faith young long short white black brown green
  gray grey best case more page can man sun her his not son van von der den del dos das`);

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]+$`, 'u');

/** `pilotAnna2` is three pieces. In a script that does not set names apart, each character is one. */
const PIECE = new RegExp(
  String.raw`annotator-[\da-f]{6,}|[${UNSPACED}]\p{M}*|\p{N}+|\p{Lu}?[\p{Ll}\p{M}]+|(?:\p{Lu}\p{M}*)+(?!\p{Ll})|[[\p{L}\p{M}]--[${UNSPACED}]]+`,
  'gv',
);
const WITHIN_NAME = /^[^\p{L}\p{N}\n]{0,2}$/u;
const CAPITALISED = /^\p{Lu}\p{Ll}/u;

const fold = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
const piecesOf = (text: string): string[] => text.match(PIECE) ?? [];
const keyOf = (text: string): string => piecesOf(text).map(fold).join(' ');

export class NameHider {
  /** The pseudonym for each way of writing a name, by its folded pieces. */
  private readonly forms = new Map<string, string>();
  private mostPieces = 0;

  constructor(pseudonyms: Map<string, string>) {
    const people = [...pseudonyms].filter(([name]) => !PSEUDONYM.test(name));
    const series = seriesIn(people.map(([name]) => name));
    for (const [name, pseudonym] of people) {
      for (const form of [name, ...partsOf(name).filter((part) => !series.has(keyOf(part)))])
        this.learn(form, pseudonym);
    }
  }

  hide(text: string): string {
    if (this.forms.size === 0) return text;
    const pieces = Array.from(text.matchAll(PIECE), ({ 0: written, index }) => ({
      start: index,
      end: index + written.length,
      folded: fold(written),
    }));
    let [hidden, copied] = ['', 0];
    for (const [first, { start }] of pieces.entries()) {
      if (start < copied) continue;
      let longest: { end: number; pseudonym: string } | undefined;
      for (let last = first, key = ''; last < Math.min(pieces.length, first + this.mostPieces); last++) {
        const { end, folded } = pieces[last];
        if (last > first && !WITHIN_NAME.test(text.slice(pieces[last - 1].end, pieces[last].start))) break;
        key += last > first ? ` ${folded}` : folded;
        const pseudonym = this.pseudonymOf(key, text.slice(start, end));
        if (pseudonym) longest = { end, pseudonym };
      }
      if (!longest) continue;
      hidden += text.slice(copied, start) + longest.pseudonym;
      copied = longest.end;
    }
    return hidden + text.slice(copied);
  }

  private learn(form: string, pseudonym: string): void {
    const pieces = piecesOf(form).map(fold);
    const joined = pieces.join('');
    // In a sentence, "7" or "A" is seldom a person, and "DA" or "r1" never.
    const isShortName = /^\p{L}{2}$/u.test(form) && !/^\p{Lu}+$/u.test(form);
    const isName = /\p{L}/u.test(form) && (piecesOf(form).join('').length > 2 || isShortName);
    if (!isName || NO_ONES.has(joined)) return;
    for (const key of [pieces.join(' '), joined]) {
      this.forms.set(key, (this.forms.get(key) ?? pseudonym) === pseudonym ? pseudonym : SOMEONE);
    }
    this.mostPieces = Math.max(this.mostPieces, pieces.length);
  }

  private pseudonymOf(key: string, written: string): string | undefined {
    // "Annas" is the genitive in German and the Nordic languages.
    if (CAPITALISED.test(written))
      return this.forms.get(key) ?? (/\p{L}{4}s$/u.test(key) ? this.forms.get(key.slice(0, -1)) : undefined);
    const needsCapital = ALSO_WORDS.has(key) || /^\p{LC}{2}$/u.test(key);
    return needsCapital ? undefined : this.forms.get(key);
  }
}

/** First and last names, from `Anna Smith`, `anna.smith92@example.org`, `AnnaSmith` or `王小明`. A random login has none. */
function partsOf(name: string): string[] {
  const [login] = name.split('@');
  if (IS_UNSPACED.test(login)) {
    const characters = Array.from(login);
    const parts = { 3: [characters.slice(1)], 4: [characters.slice(0, 2), characters.slice(2)] }[characters.length];
    return (parts ?? []).map((part) => part.join(''));
  }
  const words = login.split(/[^\p{L}\p{M}\p{N}'’]+/u).flatMap((word) => /^\D+(?=\d*$)/.exec(word) ?? []);
  const parts = words.length === 1 ? [...words, ...words[0].split(/(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})/u)] : words;
  // The "de" of "Ana de Souza" and the "en" of "en-anna" are no names, unlike "Bo" and "Li".
  return [login, ...parts.filter((part) => !/^\p{Ll}{2}$/u.test(part))];
}

/** What numbered logins such as `engdeu7901` and `engdeu7902` share belongs to their campaign, not to a person. */
function seriesIn(names: string[]): Set<string> {
  const seen = new Set<string>();
  const shared = new Set<string>();
  for (const name of names.filter((each) => /\d/.test(each))) {
    for (const key of new Set(partsOf(name).map(keyOf))) (seen.has(key) ? shared : seen).add(key);
  }
  return shared;
}
