// The flags that say how judgments become a ranking, which `rank` and `report` share.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { CLUSTER_TESTS, RANKING_METHODS, TIE_RULES } from '@shared/statistics/ranking/options';
import { anyNumber } from './options';

export function withRankingOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--method <name>', "how systems are scored; by default the protocol's own").choices(RANKING_METHODS),
    )
    .addOption(new Option('--clusters <test>', 'the test behind rank ranges and clusters').choices(CLUSTER_TESTS))
    .addOption(new Option('--ties <rule>', 'how Bradley-Terry or expected wins counts a tie').choices(TIE_RULES))
    .option('--shared-segments', 'use only the segments that were judged for every system')
    .option(
      '--weights <error=penalty...>',
      'other MQM weights, such as major=10 minor=1; errors not named weigh 0',
      parseWeight,
    );
}

function parseWeight(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const sign = text.lastIndexOf('=');
  if (sign < 1) throw new InvalidArgumentError('Write it like major=10 or minor/fluency/punctuation=0.1.');
  return { ...earlier, [text.slice(0, sign).trim().toLowerCase()]: anyNumber(text.slice(sign + 1)) };
}
