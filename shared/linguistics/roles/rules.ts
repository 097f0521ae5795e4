// Predicates and their arguments, read off a dependency tree. A trained labeller, where there is one, revises the labels.
import { ADJUNCT_CUES, isModal, isNegation, isTimeWord, lemmaOf } from '../function-words';
import { baseRelation, dependentsOf, ROOT, type Proposition, type Word } from '../sentence';

export const COPULA = 'be.01';
export const EXISTENTIAL = 'be.02';
export const NO_ROLE = '_';

/** A word that may head an argument, and how the tree leads to it from the predicate. */
export interface Candidate {
  head: number;
  path: string;
  /** The preposition or conjunction that introduces it. */
  marker: string;
  label: string;
}

export interface Clause {
  predicate: number;
  sense: string;
  isPassive: boolean;
  candidates: Candidate[];
}

const NEVER_ARGUMENTS = new Set([
  'punct',
  'cc',
  'conj',
  'mark',
  'case',
  'cop',
  'det',
  'fixed',
  'goeswith',
  'compound',
  'flat',
]);
const CLAUSE_LEVEL = new Set(
  'nsubj csubj cop aux mark cc punct advcl parataxis discourse vocative expl dislocated'.split(' '),
);

/** Whether a dependent of a copula's complement belongs to the clause ("is", "however") and not to the complement ("very"). */
export function isClauseLevel(words: Word[], dependents: number[][], position: number, copula: number): boolean {
  const word = words[position];
  const relation = baseRelation(word.relation);
  if (CLAUSE_LEVEL.has(relation)) return true;
  if (relation === 'conj')
    return dependents[position].some((child) => /^(nsubj|cop)/.test(words[child].relation)) || word.upos === 'VERB';
  if (relation !== 'advmod' && relation !== 'obl') return false;
  return isNegation(word) || isTimeWord(word) || (position < copula && copula < word.head);
}

class Tree {
  readonly words: Word[];
  readonly dependents: number[][];

  constructor(words: Word[]) {
    this.words = words;
    this.dependents = dependentsOf(words);
  }

  child(parent: number, relation: RegExp): number | undefined {
    return this.dependents[parent].find((child) => relation.test(this.words[child].relation));
  }

  clauseAt(predicate: number): Clause | undefined {
    const word = this.words[predicate];
    const isCopula = word.relation === 'cop' && word.head !== ROOT;
    const sense = isCopula ? COPULA : this.senseOf(predicate);
    if (sense === undefined) return undefined;
    const top = isCopula ? word.head : predicate;
    const isPassive = !isCopula && this.isPassive(top);
    const subject = isPassive || sense === COPULA || sense === EXISTENTIAL ? 'ARG1' : 'ARG0';
    const candidates: Candidate[] = [];
    for (const child of this.dependents[top]) {
      const { relation } = this.words[child];
      if (NEVER_ARGUMENTS.has(baseRelation(relation))) continue;
      if (isCopula && !isClauseLevel(this.words, this.dependents, child, predicate)) continue;
      candidates.push(this.candidate(child, relation, this.labelOf(child, subject)));
    }
    if (isCopula) candidates.push(this.candidate(top, 'complement', 'ARG2'));
    candidates.push(...this.borrowedBy(top, subject));
    return { predicate, sense, isPassive, candidates };
  }

  private senseOf(predicate: number): string | undefined {
    const word = this.words[predicate];
    const lemma = lemmaOf(word);
    if (baseRelation(word.relation) === 'aux' || (word.upos !== 'VERB' && word.upos !== 'AUX')) return undefined;
    if (lemma === 'haber' || (lemma === 'be' && this.child(predicate, /^expl/) !== undefined)) return EXISTENTIAL;
    if (lemma === 'be') return COPULA;
    return word.upos === 'VERB' ? lemma : undefined;
  }

  private isPassive(verb: number): boolean {
    const { xpos, feats } = this.words[verb];
    if (this.child(verb, /:pass$|:agent$/) !== undefined) return true;
    const isParticiple = xpos === 'VBN' || (xpos === '_' && feats.includes('VerbForm=Part'));
    return isParticiple && this.child(verb, /^(aux|obj|nsubj)/) === undefined;
  }

  private candidate(head: number, path: string, label: string): Candidate {
    return { head, path, label, marker: this.markerOf(head) };
  }

  private markerOf(head: number): string {
    const marker = this.child(head, /^(case|mark)/);
    return marker === undefined ? '' : lemmaOf(this.words[marker]);
  }

  private labelOf(child: number, subject: string): string {
    const word = this.words[child];
    if (word.relation === 'obl:agent') return 'ARG0';
    if (word.relation === 'obl:arg') return 'ARG2';
    switch (baseRelation(word.relation)) {
      case 'nsubj':
      case 'csubj':
        return word.relation.endsWith(':outer') ? NO_ROLE : subject;
      case 'obj':
      case 'ccomp':
      case 'xcomp':
        return 'ARG1';
      case 'iobj':
        return 'ARG2';
      case 'aux':
        return isModal(word) ? 'ARGM-MOD' : NO_ROLE;
      case 'discourse':
      case 'vocative':
        return 'ARGM-DIS';
      case 'advmod':
      case 'obl':
      case 'advcl':
        return this.adjunctLabel(child);
      default:
        return NO_ROLE;
    }
  }

  private adjunctLabel(child: number): string {
    const word = this.words[child];
    const relation = baseRelation(word.relation);
    const marker = this.markerOf(child);
    if (relation === 'advmod' && isNegation(word)) return 'ARGM-NEG';
    if (isTimeWord(word) || word.relation === 'obl:tmod') return 'ARGM-TMP';
    if (relation === 'advmod')
      return ADJUNCT_CUES.get(lemmaOf(word)) ?? (/(ly|mente)$/.test(word.form) ? 'ARGM-MNR' : 'ARGM-ADV');
    if (relation === 'advcl' && (marker === 'to' || marker === 'for')) return 'ARGM-PRP';
    return ADJUNCT_CUES.get(marker) ?? (relation === 'obl' ? 'ARG2' : 'ARGM-ADV');
  }

  /** Arguments from outside the clause: the noun that it modifies, or its governor's subject or object. */
  private borrowedBy(top: number, subject: string): Candidate[] {
    const hasSubject = this.child(top, /^[nc]subj/) !== undefined;
    const borrowed: Candidate[] = [];
    let path = '';
    for (
      let clause = top, depth = 0;
      this.words[clause].head !== ROOT && depth < 4;
      clause = this.words[clause].head, depth++
    ) {
      const { head, relation } = this.words[clause];
      path += `${relation}^`;
      if (/^(acl|amod)/.test(relation)) {
        const ownSubject = this.child(top, /^nsubj/);
        const isGapSubject = ownSubject === undefined || /Rel/.test(this.words[ownSubject].feats);
        const label = isGapSubject
          ? subject
          : this.child(top, /^ccomp/) === undefined && relation === 'acl:relcl'
            ? 'ARG1'
            : NO_ROLE;
        return [...borrowed, this.candidate(head, path + (isGapSubject ? 'gap' : ''), label)];
      }
      if (hasSubject || !/^(xcomp|conj|advcl)/.test(relation)) break;
      const object = relation === 'xcomp' ? this.child(head, /^i?obj/) : undefined;
      const modal = relation === 'conj' && clause === top ? this.child(head, /^aux$/) : undefined;
      const governorSubject = this.child(head, /^nsubj/);
      if (modal !== undefined && isModal(this.words[modal]))
        borrowed.push(this.candidate(modal, `${path}aux`, NO_ROLE));
      if (object !== undefined) borrowed.push(this.candidate(object, `${path}obj`, subject));
      if (governorSubject !== undefined) {
        borrowed.push(
          this.candidate(
            governorSubject,
            `${path}nsubj${object === undefined ? '' : '+obj'}`,
            object === undefined ? subject : NO_ROLE,
          ),
        );
      }
      if (object !== undefined || governorSubject !== undefined) break;
    }
    return borrowed;
  }
}

export function findClauses(words: Word[]): Clause[] {
  const tree = new Tree(words);
  return words.flatMap((_, position) => tree.clauseAt(position) ?? []);
}

export function toProposition({ predicate, sense, candidates }: Clause): Proposition {
  const roles = candidates.filter(({ label }) => label !== NO_ROLE).map(({ head, label }) => ({ head, label }));
  return { predicate, sense, roles: roles.sort((first, second) => first.head - second.head) };
}
