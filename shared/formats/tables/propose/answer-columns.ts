// Works out whose answers or metric scores each column holds, and what they measure.
import { listed } from '../../../text/phrases';
import { plainHeader } from '../columns';
import type { MappedColumn } from '../mapping';
import { findCandidates, type Candidate } from './answer-candidates';
import { askAboutChoices } from './choice-columns';
import { shareScale } from './derived';
import type { Draft } from './draft';
import { isSummary, partsOf, soundsLikeCriterion } from './header-parts';
import { slotOf } from './named-columns';
import { follows } from './values';
import { inferWide, type Wide } from './wide-columns';

export function assignAnswerColumns(draft: Draft): void {
  const candidates = findCandidates(draft);
  const [metrics, answers] = [
    candidates.filter(({ isMetric }) => isMetric),
    candidates.filter(({ isMetric }) => !isMetric),
  ];
  attachToOutputs(draft, candidates);
  for (const metric of metrics) setMetric(draft, metric);
  const kept = withoutStrangers(draft, answers, metrics.length > 0);
  const unexplained = kept.filter(({ rest }) => rest !== '');
  const isTold = ({ annotator, criterion, system }: Candidate): boolean =>
    (annotator ?? criterion ?? system) !== undefined;
  const wide =
    (unexplained.length > 0 || kept.some(isTold) ? draft.options.wide : undefined) ??
    inferWide(draft, kept, unexplained);
  for (const candidate of kept) setAnswer(draft, candidate, wide, unexplained.length === 0 && isTold(candidate));
  draft.isWide =
    unexplained.length > 0 || kept.some(isTold) || (metrics.length > 0 && draft.options.wide === 'metrics');
  offerSummaries(draft);
  askAboutChoices(draft);
}

/** Where outputs and scores alternate, a score is of the output on its left; `score_2` is of `output_2`. */
function attachToOutputs(draft: Draft, candidates: Candidate[]): void {
  const outputs = draft.all('output').filter((index) => draft.assigned[index]?.system);
  const open = candidates.filter(({ system, slot, isChoice }) => !system && !slot && !isChoice);
  const alternate =
    outputs.length > 1 &&
    outputs.every((output, place) =>
      open.some(({ index }) => index > output && index < (outputs[place + 1] ?? Infinity)),
    );
  for (const candidate of outputs.length > 1 ? open : []) {
    const slotted = slotOf(draft.header[candidate.index]);
    const namesake = outputs.find((index) => slotted && slotOf(draft.header[index])?.slot === slotted.slot);
    const isNumbered = namesake !== undefined && !/annot|rater|judge|evaluator/i.test(slotted!.stem);
    const owner = alternate ? outputs.findLast((index) => index < candidate.index) : isNumbered ? namesake : undefined;
    if (owner === undefined) continue;
    if (owner === namesake && isNumbered) Object.assign(candidate, partsOf(slotted!.stem));
    candidate.system = draft.assigned[owner]?.system;
  }
}

function setMetric(draft: Draft, { index, system, slot, unowned }: Candidate): void {
  draft.set(index, 'score', { metric: unowned || draft.header[index], system, slot });
}

/** Beside columns that are surely ratings, one that nothing explains is a rating too only if it looks like them. */
function withoutStrangers(draft: Draft, answers: Candidate[], hasMetrics: boolean): Candidate[] {
  if (draft.statedScores.size > 0) return answers;
  const isSure = ({ index, rest, isHuman, isChoice, isRank, system, slot }: Candidate): boolean =>
    rest === '' ||
    isHuman ||
    isChoice ||
    isRank ||
    (system ?? slot) !== undefined ||
    plainHeader(rest) !== plainHeader(draft.header[index]);
  const sure = answers.filter(isSure);
  const hasScreens = draft.has('screen');
  const isEcho = ({ isRank }: Candidate): boolean =>
    isRank && !hasScreens && sure.some((other) => !other.isRank && other.rest === '' && !other.isChoice);
  for (const { index } of sure.filter(isEcho)) draft.ignore(index, 'ranks beside the scores');
  const models = [
    ...sure.map(({ index }) => index),
    ...draft.all('score', 'rank', 'choice', 'severity').filter((index) => !draft.assigned[index]?.metric),
  ];
  const strangers = answers.filter((candidate) => !isSure(candidate));
  if (models.length === 0) {
    if (!hasMetrics || draft.has('annotator')) return answers;
    const fractional = strangers.filter(({ index }) => !draft.values(index).isRound || !draft.has('source', 'output'));
    for (const candidate of fractional) setMetric(draft, candidate);
    return answers.filter((candidate) => !fractional.includes(candidate));
  }
  const areCriteria = sure.some(({ criterion, rest, annotator }) => criterion && !rest && !annotator);
  const areSystems =
    sure.some(({ system, index }) => system && plainHeader(system) === plainHeader(draft.header[index])) &&
    !draft.has('output');
  const doubtful: number[] = [];
  const kept = strangers.filter(({ index, rest }) => {
    const values = draft.values(index);
    const ofSegment = draft.rows.length > 20 && draft.segmentKey().length > 0 && follows(values, draft.segmentKey());
    const isAlike =
      models.some((model) => shareScale(values, draft.values(model))) &&
      !ofSegment &&
      (values.distinct.length > 1 || draft.rows.length < 5);
    if (isAlike && (areCriteria || areSystems || soundsLikeCriterion(rest) || draft.options.wide)) return true;
    draft.ignore(index);
    if (isAlike && !draft.settled.has('score')) doubtful.push(index);
    return false;
  });
  if (doubtful.length > 0) {
    const all = [...sure.map(({ index }) => index), ...kept.map(({ index }) => index), ...doubtful].sort(
      (first, second) => first - second,
    );
    draft.ask(`${listed(draft.quoted(doubtful))} may hold scores too.`, doubtful, [
      { label: 'They are scores', options: { scoresIn: draft.names(all) } },
      draft.leavingOut(doubtful),
    ]);
  }
  return answers.filter((candidate) => kept.includes(candidate) || (isSure(candidate) && !isEcho(candidate)));
}

const QUALIFIER_OF = {
  systems: 'system',
  ranks: 'system',
  annotators: 'annotator',
  criteria: 'criterion',
  metrics: 'metric',
} as const;

function setAnswer(draft: Draft, candidate: Candidate, wide: Wide | undefined, isExplained: boolean): void {
  const { index, rest, slot, isChoice, isRank } = candidate;
  const header = draft.header[index];
  let about: Omit<MappedColumn, 'header' | 'role'> = {
    system: candidate.system,
    annotator: candidate.annotator,
    criterion: candidate.criterion,
  };
  const told = Object.entries(about).filter(([, name]) => name !== undefined);
  const qualifier = wide && QUALIFIER_OF[wide];
  if (qualifier === 'metric') about = { system: candidate.system, metric: candidate.unowned || header };
  else if (qualifier && rest !== '') {
    // "Cultural accuracy" and "Google 2019" are names in their own right.
    const isPartOfName = about[qualifier] !== undefined;
    about[qualifier] = !isPartOfName ? rest : told.length === 1 ? header : `${about[qualifier]} ${rest}`;
  } else if (qualifier && isExplained && told.length === 1 && !about[qualifier]) about = { [qualifier]: header };
  if (about.criterion) about.criterion = about.criterion.toLowerCase();
  if (about.annotator && /^\d+$/.test(about.annotator))
    about.annotator = told.length === 0 ? header : `annotator ${about.annotator}`;
  draft.set(index, isChoice ? 'choice' : isRank || wide === 'ranks' ? 'rank' : 'score', { ...about, slot });
}

/** A table whose only scores are means or z-scores may have been given for those, or for its texts. */
function offerSummaries(draft: Draft): void {
  const hasAnswers = draft.all('score', 'rank', 'choice', 'severity').some((index) => !draft.assigned[index]?.metric);
  const summaries = draft.all('ignore').filter((index) => isSummary(draft.assigned[index]?.reason));
  if (hasAnswers || summaries.length === 0 || draft.questions.length > 0) return;
  draft.ask(`the table has no single ratings, only ${listed(draft.quoted(summaries))}.`, summaries, [
    ...summaries.map((index) => ({
      label: `Take ${draft.quoted([index])[0]} as the score`,
      options: { columnRoles: { [draft.names([index])[0]]: 'score' } },
    })),
    draft.leavingOut(summaries),
  ]);
}
