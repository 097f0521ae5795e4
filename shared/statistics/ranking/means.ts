import type { ScoreTable } from '../../model/score-tables';
import { mean } from '../basics/summary';
import type { HumanData } from '../selection';
import { emptyInfluence, type Fit } from './fit';
import { meanByOutput } from './output-scores';

/** Each system's mean, or with `byDomain` the mean of its per-domain means. `values` is by row, NaN for one left out. */
export function fitMeans({ index, table }: HumanData<ScoreTable>, values: Float64Array, byDomain = false): Fit {
  const { means: outputs, totals: outputTotals, counts } = meanByOutput(index, table, values);
  const weights = table.criterion.meanOver === 'annotations' ? counts : counts.map(Math.sign);
  const segments = index.segments.length;
  const strata = byDomain ? index.domains.length + 1 : 1;
  const stratumOf = index.domainOf.map((domain) => (byDomain ? domain + 1 : 0));

  const systems = index.systems.map((_, system) => {
    const totals = new Float64Array(strata);
    const sizes = new Float64Array(strata);
    for (let segment = 0, output = system * segments; segment < segments; segment++, output++) {
      if (weights[output] === 0) continue;
      totals[stratumOf[segment]] += (weights[output] * outputTotals[output]) / counts[output];
      sizes[stratumOf[segment]] += weights[output];
    }
    const means = totals.map((total, stratum) => total / sizes[stratum]);
    const present = means.filter((_mean, stratum) => sizes[stratum] > 0);
    return {
      means,
      sizes,
      present: present.length,
      score: mean(present),
    };
  });

  return {
    // The last digits of a sum depend on its order, and must not part equal systems.
    scores: Float64Array.from(systems, ({ score }) => Number(score.toPrecision(14))),
    outputs,
    cautions:
      byDomain && index.domains.length === 0 ? ['The test set names no domains, so this is the plain mean.'] : [],
    influence(units) {
      const influence = emptyInfluence(units, systems.length);
      systems.forEach(({ means, sizes, present }, system) => {
        for (let segment = 0, output = system * segments; segment < segments; segment++, output++) {
          if (weights[output] === 0) continue;
          const share = weights[output] / sizes[stratumOf[segment]] / present;
          const cell = units.unitOf[segment] * systems.length + system;
          influence.share[cell] += share;
          influence.effect[cell] += share * (outputs[output] - means[stratumOf[segment]]);
        }
      });
      return influence;
    },
  };
}
