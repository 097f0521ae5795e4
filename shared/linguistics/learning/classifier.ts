import { mix, type Features } from './features';
import { WeightTable, type ClassifierWeights } from './weight-table';

/** Systems word a segment much alike, so the same question soon comes again. Each answer is kept under a 64-bit hash. */
const REMEMBERED = 2048;

// The cells of an answer.
const FIRST_HASH = 0;
const SECOND_HASH = 1;
const BEST = 2;
const RUNNER_UP = 3;
const MARGIN = 4;
const ANSWER_SIZE = 5;

export class Classifier {
  /** The runner-up of the last decision, and how far behind it came. */
  runnerUp = 0;
  margin = 0;
  private readonly scores: Int32Array;
  private readonly table: WeightTable;
  private readonly allClasses: number[];
  private readonly answers = new Int32Array(REMEMBERED * ANSWER_SIZE);

  constructor(weights: ClassifierWeights) {
    this.table = new WeightTable(weights);
    this.scores = new Int32Array(weights.classCount);
    this.allClasses = Array.from(this.scores.keys());
  }

  /** The best class. A tie goes to the earlier candidate. The candidates must follow from the features. */
  choose(features: Features, candidates: number[] = this.allClasses): number {
    const { answers } = this;
    const { keys, count } = features;
    let firstHash = 1;
    let secondHash = 1;
    for (let feature = 0; feature < count; feature++) {
      firstHash = mix(firstHash, keys[feature]);
      secondHash = (Math.imul(secondHash, 0x01000193) + keys[feature]) | 0;
    }
    const slot = ((firstHash >>> 16) & (REMEMBERED - 1)) * ANSWER_SIZE;
    if (((answers[slot + FIRST_HASH] ^ firstHash) | (answers[slot + SECOND_HASH] ^ secondHash)) !== 0) {
      answers[slot + FIRST_HASH] = firstHash;
      answers[slot + SECOND_HASH] = secondHash;
      this.decide(this.score(features), candidates, slot);
    }
    this.runnerUp = answers[slot + RUNNER_UP];
    this.margin = answers[slot + MARGIN];
    return answers[slot + BEST];
  }

  /** By class. The array is reused. */
  score(features: Features): Int32Array {
    const { scores } = this;
    for (let label = 0; label < scores.length; label++) scores[label] = 0;
    this.table.addTo(scores, features);
    return scores;
  }

  private decide(scores: Int32Array, candidates: number[], slot: number): void {
    let best = candidates[0];
    let runnerUp = best;
    let secondScore = -(2 ** 29);
    for (let candidate = 1; candidate < candidates.length; candidate++) {
      const label = candidates[candidate];
      if (scores[label] <= secondScore) continue;
      runnerUp = scores[label] > scores[best] ? best : label;
      if (runnerUp === best) best = label;
      secondScore = scores[runnerUp];
    }
    this.answers[slot + BEST] = best;
    this.answers[slot + RUNNER_UP] = runnerUp;
    this.answers[slot + MARGIN] = scores[best] - secondScore;
  }
}
