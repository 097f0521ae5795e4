// Intraclass correlations (Shrout and Fleiss 1979), with the F intervals of R's psych package.
import fQuantile from '@stdlib/stats-base-dists-f-quantile';
import { mean, NO_INTERVAL, sumBy } from '../basics/summary';
import type { Estimate } from './bootstrap';
import { sizeOf, type Ratings } from './ratings';

export const ICC_FORMS = ['icc1', 'icc2', 'icc3', 'icc1k', 'icc2k', 'icc3k'] as const;
type IccForm = (typeof ICC_FORMS)[number];

interface MeanSquares {
  items: number;
  raters: number;
  between: number;
  within: number;
  ofRaters: number;
  residual: number;
}

/** Every item must have the same number of ratings. The forms 2 and 3 also need the same annotators on each. */
export function intraclassCorrelations(ratings: Ratings): Record<IccForm, Estimate> {
  const squares = meanSquares(ratings);
  const { items, raters, between, within, residual } = squares;
  const icc1 = fromRatio(between, within, items * (raters - 1), squares);
  const icc2 = absoluteAgreement(squares);
  const icc3 = fromRatio(between, residual, (items - 1) * (raters - 1), squares);
  // The reliability of the mean of all the ratings follows by the Spearman-Brown formula.
  const stepped = (single: number): number => (raters * single) / (1 + (raters - 1) * single);
  const ofMean = ({ value, low, high }: Estimate): Estimate =>
    estimate(
      between > 0 ? stepped(value) : NaN,
      low !== null && low > -1 / (raters - 1) ? stepped(low) : NaN,
      stepped(high ?? NaN),
    );
  return { icc1, icc2, icc3, icc1k: ofMean(icc1), icc2k: ofMean(icc2), icc3k: ofMean(icc3) };
}

function estimate(value: number, low: number, high: number): Estimate {
  return { value, ...([value, low, high].every(Number.isFinite) ? { low, high } : NO_INTERVAL) };
}

function meanSquares(ratings: Ratings): MeanSquares {
  const { starts, code, levels, annotator } = ratings;
  const items = starts.length - 1;
  const raters = sizeOf(ratings, 0);
  // Measuring from the first rating keeps constant data at exactly 0.
  const values = new Float64Array(code).map((own) => levels[own] - levels[code[0]]);
  const centre = mean(values);
  const raterTotals = new Map<number, number>();
  let between = 0;
  let within = 0;
  for (let item = 0; item < items; item++) {
    let total = 0;
    for (let at = starts[item]; at < starts[item + 1]; at++) total += values[at];
    between += raters * (total / raters - centre) ** 2;
    for (let at = starts[item]; at < starts[item + 1]; at++) {
      within += (values[at] - total / raters) ** 2;
      raterTotals.set(annotator[at], (raterTotals.get(annotator[at]) ?? 0) + values[at]);
    }
  }
  const ofRaters = sumBy([...raterTotals.values()], (total) => items * (total / items - centre) ** 2);
  const significant = (squares: number): number => (squares > 1e-12 * (between + within) ? squares : 0);
  return {
    items,
    raters,
    between: significant(between) / (items - 1),
    within: significant(within) / (items * (raters - 1)),
    ofRaters: ofRaters / (raters - 1),
    residual: significant(within - ofRaters) / ((items - 1) * (raters - 1)),
  };
}

function fromRatio(between: number, error: number, errorFreedom: number, { items, raters }: MeanSquares): Estimate {
  const icc = (signal: number): number => (signal - error) / (signal + (raters - 1) * error);
  return estimate(
    icc(between),
    icc(between / fQuantile(0.975, items - 1, errorFreedom)),
    icc(between * fQuantile(0.975, errorFreedom, items - 1)),
  );
}

function absoluteAgreement({ items, raters, between, ofRaters, residual }: MeanSquares): Estimate {
  const value = (between - residual) / (between + (raters - 1) * residual + (raters * (ofRaters - residual)) / items);
  // Satterthwaite's degrees of freedom for the mix of rater and residual variance.
  const raterPart = raters * value * ofRaters;
  const residualPart = (items * (1 + (raters - 1) * value) - raters * value) * residual;
  const freedom =
    ((raters - 1) * (items - 1) * (raterPart + residualPart) ** 2) / ((items - 1) * raterPart ** 2 + residualPart ** 2);
  if (!(freedom >= 0.5)) return estimate(value, NaN, NaN);
  const noise = raters * ofRaters + (raters * items - raters - items) * residual;
  const icc = (signal: number): number => (items * (signal - residual)) / (noise + items * signal);
  return estimate(
    value,
    icc(between / fQuantile(0.975, items - 1, freedom)),
    icc(between * fQuantile(0.975, freedom, items - 1)),
  );
}
