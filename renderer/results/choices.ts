// What the user has chosen on this screen, which all its tabs share. It lives in the address, so that Back from a segment finds it unchanged.
import { useMemo } from 'react';
import * as z from 'zod';
import { DEFAULT_SEED } from '@shared/model/limits';
import type { AgreementOptions } from '@shared/statistics/agreement/findings';
import { METRIC_TESTS, SYSTEM_BASES } from '@shared/statistics/correlation/options';
import { GROUPINGS, LEVELS, STATISTICS } from '@shared/statistics/correlation/statistics';
import {
  CLUSTER_TESTS,
  fittingOptions,
  RANKING_METHODS,
  TIE_RULES,
  type RankingOptions,
} from '@shared/statistics/ranking/options';
import type { HumanData } from '@shared/statistics/selection';
import { setParameters, useRoute } from '../app/route';

const names = z.array(z.string());

const choices = z
  .object({
    // For every analysis.
    excludeSystems: names,
    excludeAnnotators: names,
    domain: z.string(),
    resample: z.enum(['documents', 'segments']),
    seed: z.int(),

    // For the ranking.
    method: z.enum(RANKING_METHODS),
    ties: z.enum(TIE_RULES),
    clusters: z.enum(CLUSTER_TESTS),
    sharedSegments: z.boolean(),
    weights: z.record(z.string(), z.number()),

    // For the metrics.
    level: z.enum(LEVELS),
    grouping: z.enum(GROUPINGS),
    statistic: z.enum(STATISTICS),
    normalise: z.enum(['none', 'z']),
    /** The stored metrics that are not compared, and the other human sources that are. */
    hidden: names,
    standIns: names,
    lowerIsBetter: names,
    includeReferences: z.boolean(),
    systemBasis: z.enum(SYSTEM_BASES),
    darrThreshold: z.number().nonnegative(),
    test: z.enum(METRIC_TESTS),
    /** The metric that the scatter plot and the disagreements are about. */
    focus: z.string(),
    rival: z.string(),
  })
  .partial();

export type Choices = z.infer<typeof choices> & { seed: number };
export type Choose = (changes: Partial<Choices>) => void;

function parsed(text = '{}'): Choices {
  try {
    return { seed: DEFAULT_SEED, ...choices.parse(JSON.parse(text)) };
  } catch {
    return { seed: DEFAULT_SEED };
  }
}

export function useChoices(): [Choices, Choose] {
  const text = useRoute().parameters.choices;
  return useMemo(() => {
    const chosen = parsed(text);
    return [chosen, (changes) => setParameters({ choices: JSON.stringify({ ...chosen, ...changes }) })];
  }, [text]);
}

/** A choice made for another test set or human source is dropped where it names something that this one lacks. */
export function selectionOf({ index, table }: HumanData, chosen: Choices): AgreementOptions {
  const among = (known: string[], wanted: string[] = []): string[] | undefined => {
    const found = wanted.filter((name) => known.includes(name));
    return found.length > 0 ? found : undefined;
  };
  return {
    excludeSystems: among(index.systems, chosen.excludeSystems),
    excludeAnnotators: among(table.annotators, chosen.excludeAnnotators),
    domain: index.domains.find((name) => name === chosen.domain),
    resample: chosen.resample,
    seed: chosen.seed,
  };
}

export function useSelection(data: HumanData): AgreementOptions {
  const [chosen] = useChoices();
  return useMemo(() => selectionOf(data, chosen), [data, chosen]);
}

export function useRankingOptions(data: HumanData): RankingOptions {
  const [chosen] = useChoices();
  return useMemo(() => {
    const { method, ties, clusters, sharedSegments, weights } = chosen;
    return fittingOptions(data.table, {
      ...selectionOf(data, chosen),
      method,
      ties,
      clusters,
      sharedSegments,
      weights,
    });
  }, [data, chosen]);
}
