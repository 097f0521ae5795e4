import { Option, type Command } from 'commander';
import type { ReportProgress } from '@shared/model/progress';
import { STATISTICS, type Statistic } from '@shared/statistics/agreement/definitions';
import type { HumanData } from '@shared/statistics/selection';
import type { Table } from '@shared/tables/table';
import { analysisCommand, runAnalysis, selectionOf, type AnalysisFlags } from '../analysis-command';

const VIEWS = ['coefficients', 'leave-one-out', 'confusion'] as const;

interface Flags extends AnalysisFlags {
  show: (typeof VIEWS)[number];
  statistic?: Statistic[];
}

export function register(program: Command): void {
  analysisCommand(program, 'agreement', 'measure how far annotators agree with each other and with themselves')
    .addOption(new Option('--show <table>', 'the table to print').choices(VIEWS).default('coefficients'))
    .addOption(new Option('--statistic <names...>', 'only these coefficients').choices(Object.keys(STATISTICS)))
    .action((_input: string[], flags: Flags, command: Command) =>
      runAnalysis(command, async (selected, report, db) => {
        const analyse = await analysisFor(flags, report);
        const hasFrames =
          flags.show === 'coefficients' &&
          !flags.statistic &&
          selected.some(({ table }) => table.protocol === 'hmeant');
        const frames = hasFrames ? await import('../../store/hmeant') : undefined;
        return selected.flatMap((data) => [
          ...analyse(data),
          ...(frames?.stageTables(db, data.table, flags.seed, selectionOf(flags)) ?? []),
        ]);
      }),
    );
}

async function analysisFor(flags: Flags, report: ReportProgress): Promise<(data: HumanData) => Table<object>[]> {
  const options = selectionOf(flags);
  if (flags.show === 'leave-one-out') {
    const { leaveOneOut } = await import('@shared/statistics/agreement/leave-one-out');
    return (data) => [leaveOneOut(data, options, report)];
  }
  if (flags.show === 'confusion') {
    const { confusionMatrix } = await import('@shared/statistics/agreement/confusion');
    return (data) => [confusionMatrix(data, options)];
  }
  const { agreement, overallAgreement, pairwiseAgreement } = await import('@shared/statistics/agreement/agreement');
  const isForPrograms = flags.json || flags.table === 'json' || flags.table === 'csv';
  return (data) => {
    const table = agreement(data, { ...options, statistics: flags.statistic }, report);
    return isForPrograms
      ? [table]
      : [overallAgreement(table), pairwiseAgreement(table)].filter(({ rows }) => rows.length > 0);
  };
}
