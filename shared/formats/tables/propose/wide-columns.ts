// Whether the columns of a wide table are systems, annotators, criteria, metrics or ranks.
import { listed } from '../../../text/phrases';
import type { ImportOptions } from '../../options';
import type { Candidate } from './answer-candidates';
import type { Draft } from './draft';
import { soundsLikeCriterion, soundsLikeSystem } from './header-parts';

export type Wide = NonNullable<ImportOptions['wide']>;

const WIDE_LABELS: Record<Wide, string> = {
  systems: 'Each column is a system',
  annotators: 'Each column is an annotator',
  criteria: 'Each column is a criterion',
  metrics: 'Each column is a metric',
  ranks: 'Each column is a system, with its rank',
};

/** What the unexplained parts of the headers are. It asks where the table leaves more than one thing open. */
export function inferWide(draft: Draft, all: Candidate[], unexplained: Candidate[]): Wide | undefined {
  const columns = (unexplained.length > 0 ? unexplained : all).map(({ index }) => index);
  const ask = (choices: Wide[]): Wide => {
    const readings = choices.map((wide) => ({ label: WIDE_LABELS[wide], options: { wide } }));
    const subject = `${columns.length === 1 ? 'the column' : 'the columns'} ${listed(draft.quoted(columns), 6)}`;
    draft.ask(`${subject} could be ${choices.join(', ').replace(/, (?=\w+$)/, ' or ')}.`, columns, [
      ...readings,
      draft.leavingOut(columns),
    ]);
    return choices[0];
  };
  const asSystems = (): Wide => (couldBeRanks(draft, all) ? ask(['systems', 'ranks']) : 'systems');
  if (unexplained.length === 0)
    return all.length > 1 && all.every(({ system }) => system) && couldBeRanks(draft, all) ? asSystems() : undefined;
  const { fileIs } = draft;
  const some = (test: (candidate: Candidate) => unknown): boolean => unexplained.some(test);
  const isOpen: Partial<Record<Wide, boolean>> = {
    systems:
      !draft.has('system') &&
      fileIs !== 'system' &&
      !draft.has('output') &&
      !some(({ system, slot, isChoice }) => system ?? slot ?? isChoice),
    annotators: !draft.has('annotator') && fileIs !== 'annotator' && !some(({ annotator }) => annotator),
    criteria: !draft.has('criterion') && fileIs !== 'criterion' && !some(({ criterion }) => criterion),
  };
  const open = (['systems', 'annotators', 'criteria'] as const).filter((wide) => isOpen[wide]);
  const names = [...new Set(unexplained.map(({ rest }) => rest))];
  const siblings = all.filter(({ rest }) => rest === '');
  const isFractional = unexplained.every(
    ({ index }) => draft.values(index).kind === 'numbers' && !draft.values(index).isRound,
  );
  if (isFractional && !some(({ isHuman }) => isHuman) && !draft.has('annotator') && siblings.length === 0)
    return ask(['metrics', ...open]);
  if (open.length === 0) return 'criteria';
  if (
    isOpen.systems &&
    (some(({ isRank }) => isRank) ||
      siblings.some(({ system }) => system) ||
      (names.length > 1 && names.some(soundsLikeSystem)))
  )
    return asSystems();
  if (isOpen.criteria && (siblings.some(({ criterion }) => criterion) || names.some(soundsLikeCriterion)))
    return 'criteria';
  if (isOpen.annotators && siblings.some(({ annotator }) => annotator)) return 'annotators';
  if (names.length === 1) {
    // One column tells nothing apart, so the only doubt is whether it is a rating at all.
    if (draft.statedScores.size > 0 || draft.has('annotator') || some(({ isHuman }) => isHuman) || siblings.length > 0)
      return 'criteria';
    return ask(['criteria', 'metrics']);
  }
  // Beside `mqm`, `mqm_style` may be a part of it as well as somebody's.
  const arePartsOfSibling = some(
    ({ criterion }) => criterion && siblings.some((whole) => whole.criterion === criterion),
  );
  if (arePartsOfSibling && isOpen.annotators) return ask(['criteria', ...open.filter((wide) => wide !== 'criteria')]);
  if (open.length === 1) return open[0] === 'systems' ? asSystems() : open[0];
  const areNames = names.every((name) => /^\p{L}[\p{L}\d]*$/u.test(name));
  if (areNames && draft.has('system') && isOpen.annotators && siblings.length === 0) return 'annotators';
  if (areNames && draft.has('annotator') && isOpen.systems && siblings.length === 0) return asSystems();
  return ask(open);
}

/** Ranks and ratings on a short scale look alike, but a ranking has a first place. Annotators break that rule at times. */
function couldBeRanks(draft: Draft, candidates: Candidate[]): boolean {
  if (candidates.some(({ isRank, criterion }) => isRank || criterion) || draft.rows.length < 3) return false;
  const columns = candidates.map(({ index }) => draft.values(index));
  const hasFirst = (row: number): boolean =>
    columns.some(({ numbers }) => numbers[row] === 1) || columns.every(({ cells }) => !cells[row]);
  const withFirst = draft.rows.filter((_, row) => hasFirst(row)).length;
  return columns.every(({ min, max }) => min >= 1 && max <= columns.length) && 3 * withFirst > 2 * draft.rows.length;
}
