// Finds the columns that may hold answers or metric scores.
import { namedRole } from '../columns';
import { labelKey } from '../ratings';
import { holdsChoices } from './choice-columns';
import { beliesHeader, whyDerived, whyStandardised } from './derived';
import type { Draft } from './draft';
import { type HeaderParts, partsOf, soundsLikeLanguageModel, whyNoRating } from './header-parts';
import { slotOf } from './named-columns';
import { areFew, areRatingWords, follows } from './values';

export interface Candidate extends HeaderParts {
  index: number;
  slot?: string;
  isChoice: boolean;
}

export function findCandidates(draft: Draft): Candidate[] {
  const candidates = withoutEchoes(draft, possibleAnswers(draft));
  completeGrid(candidates);
  return candidates;
}

function possibleAnswers(draft: Draft): Candidate[] {
  const { header, statedScores } = draft;
  const outputs = draft.all('output', 'reference').flatMap((index) => draft.assigned[index]?.system ?? []);
  const slots = draft.all('system').flatMap((index) => draft.assigned[index]?.slot ?? []);
  const describe = (index: number): Candidate => {
    const slotted = slotOf(header[index]);
    const slot = slotted && slots.includes(slotted.slot) ? slotted.slot : undefined;
    const parts = partsOf(slot ? slotted!.stem : header[index], outputs);
    const isChoice = !slot && !parts.system && holdsChoices(draft, index);
    const isOneSystem = draft.has('system') || (outputs.length === 0 && draft.has('output'));
    // Beside a row's own system, "DeepL" or "MT1" over numbers cannot be another.
    if (parts.system && isOneSystem && !outputs.includes(parts.system))
      Object.assign(parts, { system: undefined, rest: parts.unowned });
    // Nor can a language model: it is the judge, whose scores must not pass for people's.
    if (
      isOneSystem &&
      !parts.system &&
      soundsLikeLanguageModel(parts.unowned) &&
      draft.values(index).kind === 'numbers'
    )
      parts.isMetric = true;
    if (isChoice && parts.rest.includes(' ')) parts.rest = '';
    return { ...parts, rest: namedRole(header[index]) && isChoice ? '' : parts.rest, index, slot, isChoice };
  };
  if (statedScores.size > 0) return [...statedScores].sort((first, second) => first - second).map(describe);
  const labels = new Set(draft.options.labels?.map(labelKey));
  const candidates: Candidate[] = [];
  for (const candidate of draft.open().map(describe)) {
    const { index, isMetric, isChoice, isHuman, unowned } = candidate;
    const values = draft.values(index);
    const named = namedRole(header[index])?.role;
    if (named && draft.settled.has(named) && (named === 'score' || named === 'rank' || named === 'choice')) continue;
    const isNamed = named === 'score' || named === 'rank';
    const areLabels =
      values.kind === 'words' &&
      (values.distinct.some((cell) => labels.has(labelKey(cell))) ||
        (isHuman &&
          (areRatingWords(values) || (areFew(values) && values.distinct.length <= 12 && candidate.rest === ''))) ||
        (areRatingWords(values) && values.distinct.some((cell) => !/^(true|false|yes|no|y|n)$/i.test(cell))));
    if (!isNamed && !isChoice && !areLabels && values.kind !== 'numbers' && values.kind !== 'lists') continue;
    const numeric = candidates.map((each) => each.index);
    const said = isMetric || isNamed || isChoice ? undefined : whyNoRating(unowned);
    const byHeader =
      whyStandardised(draft, index) ?? (said && !beliesHeader(draft, index, said, numeric) ? said : undefined);
    const reason =
      byHeader ??
      (isNamed || isMetric || (isHuman && !/overall/i.test(unowned) && values.isRound)
        ? undefined
        : whyDerived(draft, index, numeric));
    if (reason) draft.ignore(index, reason);
    else candidates.push(candidate);
  }
  return candidates;
}

/** A sheet may give one rating twice, as a word and as its number, or repeat a whole column. */
function withoutEchoes(draft: Draft, candidates: Candidate[]): Candidate[] {
  if (draft.statedScores.size > 0) return candidates;
  const subjectOf = ({ annotator, criterion, system, slot, rest }: Candidate): string =>
    [annotator, criterion, system, slot, rest].join('\t');
  return candidates.filter((candidate) => {
    const values = draft.values(candidate.index);
    const isEcho = candidates.some((other) => {
      if (other === candidate || subjectOf(other) !== subjectOf(candidate)) return false;
      const theirs = draft.values(other.index);
      if (values.kind === 'words' && theirs.kind === 'numbers')
        return follows(values, [theirs]) && follows(theirs, [values]);
      const isRepeat = other.index < candidate.index && draft.header[other.index] === draft.header[candidate.index];
      return (
        isRepeat &&
        draft.rows.length > 20 &&
        values.distinct.length > 1 &&
        values.cells.every((cell, row) => cell === theirs.cells[row])
      );
    });
    if (isEcho) draft.ignore(candidate.index, 'the same as another column');
    return !isEcho;
  });
}

/** Beside `fluency_Oak` and `fluency_Elm`, the unknown word in `wit_Oak` and `wit_Elm` is a criterion too. */
function completeGrid(candidates: Candidate[]): void {
  const names = [...new Set(candidates.filter(({ criterion, rest }) => criterion && rest).map(({ rest }) => rest))];
  if (names.length < 2) return;
  for (const candidate of candidates.filter(({ criterion, isMetric }) => !criterion && !isMetric)) {
    const { system: name, rest } = partsOf(candidate.rest, names);
    if (name && rest) Object.assign(candidate, { criterion: rest, rest: name, isHuman: true });
  }
}
