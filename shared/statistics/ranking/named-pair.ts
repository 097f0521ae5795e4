import type { Column } from '../../tables/table';
import type { Pair, Ranking } from './ranking';

/** How a row about two systems begins. */
export interface NamedPair {
  testSet: string;
  human: string;
  /** The system with the higher score. */
  system: string;
  opponent: string;
  label: string;
  opponentLabel: string;
  difference: number;
  separated: boolean;
}

export function namedPair({ data: { index, table }, fit }: Ranking, { higher, lower, separated }: Pair): NamedPair {
  return {
    testSet: table.testSet,
    human: table.human,
    system: index.systems[higher],
    opponent: index.systems[lower],
    label: index.labels[higher],
    opponentLabel: index.labels[lower],
    difference: fit.scores[higher] - fit.scores[lower],
    separated,
  };
}

export function pairColumns(digits: number): Column[] {
  return [
    { key: 'label', label: 'System' },
    { key: 'opponentLabel', label: 'Opponent' },
    { key: 'difference', label: 'Lead', digits },
  ];
}
