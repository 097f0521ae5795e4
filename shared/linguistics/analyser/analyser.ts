import { RoleLabeller } from '../roles/role-labeller';
import { findClauses, toProposition } from '../roles/rules';
import type { Sentence } from '../sentence';
import { applyEdit } from './edits';
import { Labeller } from './labeller';
import { Dictionary, Lexicon, type Lexeme } from './lexicon';
import type { Model } from './model';
import { Morphology } from './morphology';
import { loadParser, type Parser } from './parser';
import { parserInput } from './parser-input';
import { Rewriter } from './rewriter';
import { TagSet } from './tag-set';
import { Tagger } from './tagger';
import { Tokeniser } from './tokeniser';

/** From text to words with tags, lemmas, dependencies and semantic roles. */
export class Analyser {
  private readonly tagSet: TagSet;
  private readonly lexicon: Lexicon;
  private readonly tokeniser: Tokeniser;
  private readonly tagger: Tagger;
  private readonly lemmatiser: Rewriter;
  private readonly parser: Parser;
  private readonly labeller: Labeller;
  private readonly morphology: Morphology;
  private readonly roleLabeller: RoleLabeller | undefined;
  /** By tag, the lemma of each form met so far. */
  private readonly lemmas: Map<string, string>[];

  constructor(model: Model) {
    const dictionary = new Dictionary(model.dictionary);
    this.tagSet = new TagSet(model.tags);
    this.lexicon = new Lexicon(model.lexicon, dictionary);
    this.tokeniser = new Tokeniser(model.tokeniser, dictionary);
    this.tagger = new Tagger(model.tagger);
    this.lemmatiser = new Rewriter(model.lemmatiser, dictionary);
    this.parser = loadParser(model.parser);
    this.labeller = new Labeller(model.labeller, this.tagSet);
    this.morphology = new Morphology(model.morphology);
    this.roleLabeller = model.roles && new RoleLabeller(model.roles, dictionary);
    this.lemmas = model.tags.map(() => new Map<string, string>());
  }

  tokenise(text: string): Sentence[] {
    return this.tokeniser.tokenise(text);
  }

  /** Everything but semantic roles, which only some metrics need. */
  analyse(text: string): Sentence[] {
    return this.tokenise(text).map((sentence) => this.annotate(sentence));
  }

  /** Fills in the words of a sentence that is already tokenised. */
  annotate(sentence: Sentence): Sentence {
    const { words } = sentence;
    const tagged = this.tagger.tag(this.lexicon.lexemes(words));
    const heads = this.parser.parse(parserInput(tagged, this.tagSet));
    const relations = this.labeller.label(tagged, heads);
    for (let position = 0; position < words.length; position++) {
      const word = words[position];
      const tag = tagged.tags[position];
      word.upos = this.tagSet.universal[tag];
      word.xpos = this.tagSet.specific[tag];
      word.lemma = this.lemmaOf(word.form, tagged.lexemes[position], tag);
      word.head = heads[position];
      word.relation = relations[position];
    }
    this.morphology.inflect(tagged, words);
    return sentence;
  }

  withRoles(sentence: Sentence): Sentence {
    const clauses = findClauses(sentence.words);
    for (const clause of clauses) this.roleLabeller?.revise(sentence.words, clause);
    return { ...sentence, propositions: clauses.map(toProposition) };
  }

  private lemmaOf(form: string, { folded }: Lexeme, tag: number): string {
    let lemma = this.lemmas[tag].get(form);
    if (lemma === undefined) {
      const keepsCapitals = (this.tagSet.universal[tag] === 'PROPN' || form === 'I') && form.length === folded.length;
      lemma = applyEdit(keepsCapitals ? form : folded, this.lemmatiser.editFor(folded, tag)) || form;
      this.lemmas[tag].set(form, lemma);
    }
    return lemma;
  }
}
