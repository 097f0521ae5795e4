// Columns in which an annotator chose between outputs.
import { listed } from '../../../text/phrases';
import { areChoices, chosenPlace, labelKey, namedInChoices } from '../ratings';
import type { Draft } from './draft';
import { partsOf } from './header-parts';

/** The outputs that a row compares, each with the names that a choice may call it by. */
function contenders(draft: Draft): string[][] {
  const slotted = draft.all('system').filter((index) => draft.assigned[index]?.slot);
  if (slotted.length > 0) return slotted.map((index) => [draft.header[index], ...draft.values(index).distinct]);
  return draft.all('output').map((index) => [draft.header[index], draft.assigned[index]?.system ?? '']);
}

export function holdsChoices(draft: Draft, index: number): boolean {
  const { kind, distinct } = draft.values(index);
  const outputs = contenders(draft);
  const saysSo = /prefer|choice|winner|better|best|chosen|which/i.test(draft.header[index]);
  if (
    outputs.length >= 2 &&
    saysSo &&
    distinct.length <= 60 &&
    !partsOf(draft.header[index]).isMetric &&
    kind !== 'sentences'
  )
    return true;
  if (kind !== 'words') return false;
  if (outputs.length >= 2) return areChoices(distinct, outputs);
  if (draft.has('system')) return false;
  return (saysSo && areChoices(distinct)) || (outputs.length === 0 && namedInChoices(distinct) !== undefined);
}

/** A, B and tie are no ratings of a row's system, though the table may not say what they chose between. */
export function askAboutChoices(draft: Draft): void {
  /** The words for A, B and a tie, where the last is the annotator's own, such as X. With C they are grades. */
  const ownWords = (index: number): string[] | undefined => {
    const words = [...new Set(draft.values(index).distinct.map(labelKey))];
    const others = words.filter((word) => word !== 'a' && word !== 'b');
    return words.length - others.length === 2 && others.length <= 1 && !/^[c-f]$/.test(others[0] ?? '')
      ? ['a', 'b', ...others]
      : undefined;
  };
  const columns = draft.all('score').filter((index) => {
    const { kind, distinct } = draft.values(index);
    const isStated = draft.stated.has(index) || draft.statedScores.has(index) || draft.options.labels !== undefined;
    const hasTie = distinct.some((cell) => chosenPlace(cell, [[], []]) === 'tie');
    return (
      kind === 'words' &&
      !isStated &&
      ((hasTie && distinct.length > 1 && areChoices(distinct)) || ownWords(index) !== undefined)
    );
  });
  if (columns.length === 0) return;
  const labels = columns
    .filter((index) => !areChoices(draft.values(index).distinct))
    .map(ownWords)
    .at(0);
  const choices = columns.map((index) => {
    const { annotator, criterion } = draft.assigned[index]!;
    const role = ['choice', annotator && `annotator:${annotator}`, criterion && `criterion:${criterion}`];
    return [draft.names([index])[0], role.filter(Boolean).join()] as const;
  });
  draft.ask(
    `${listed(draft.quoted(columns))} seems to choose between two outputs, but no columns say whose they are.`,
    columns,
    [
      {
        label: `A and B are the same two systems in every row${labels ? `, and ${labels[2].toUpperCase()} is a tie` : ''}`,
        options: { columnRoles: Object.fromEntries(choices), columns: { system: '' }, ...(labels && { labels }) },
      },
      { label: 'They are ratings', options: { scoresIn: draft.names(draft.all('score')) } },
    ],
  );
}
