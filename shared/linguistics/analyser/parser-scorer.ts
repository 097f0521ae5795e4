import { featureKey, KEY_BITS, MAX_FEATURES, mix } from '../learning/features';
import { FEATURE_GROUPS, visitGroups, type GroupVisitor, type ParserFeatures } from './parser-features';
import { ACTIONS, type State } from './parser-state';

/** A feature's hash picks a row of one weight for each action. Features may share a row. */
type Weights = Int8Array | Int16Array;

/** The states of a beam are much alike, and so are the systems' outputs for a segment. Each group keeps its last scores. */
const SLOT_BITS = 11;

// The cells of a slot.
const FIRST_KEY = 0;
const SECOND_KEY = 1;
const THIRD_KEY = 2;
const GENERATION = 3;
const SCORES = 4;
const SLOT_SIZE = 8;

/** Scores a state's actions. */
export class ParserScorer implements GroupVisitor, ParserFeatures {
  /** By feature number. Training leaves out those for which this is 0. */
  readonly kept = new Uint8Array(MAX_FEATURES).fill(1);
  private readonly weights: Weights;
  private readonly shift: number;
  private readonly rows = new Int32Array(MAX_FEATURES);
  private rowCount = 0;
  private readonly scores = new Int32Array(ACTIONS);
  private readonly memory = new Int32Array((FEATURE_GROUPS.length << SLOT_BITS) * SLOT_SIZE);
  private generation = 1;

  constructor(weights: Weights) {
    this.weights = weights;
    this.shift = (KEY_BITS - Math.log2(weights.length / ACTIONS)) | 0;
  }

  /** By action. The array is reused. */
  score(state: State): Int32Array {
    const { scores } = this;
    scores[0] = scores[1] = scores[2] = 0;
    visitGroups(state, this);
    return scores;
  }

  /** For when the weights, or the features kept, have changed. */
  forget(): void {
    this.generation++;
  }

  /** Calls `visit` with the place of each weight that counts towards an action. */
  eachWeight(state: State, action: number, visit: (place: number) => void): void {
    for (const describe of FEATURE_GROUPS) {
      this.rowCount = 0;
      describe(this, state);
      for (let row = 0; row < this.rowCount; row++) visit(this.rows[row] + action);
    }
  }

  add(number: number, first: number, second: number, third = 0, fourth = 0): void {
    if (this.kept[number] === 1)
      this.rows[this.rowCount++] = (featureKey(number, first, second, third, fourth) >>> this.shift) * ACTIONS;
  }

  visit(group: number, state: State, firstKey: number, secondKey: number, thirdKey: number): void {
    const { memory, scores } = this;
    const hash = mix(mix(firstKey, secondKey), thirdKey);
    const slot = ((group << SLOT_BITS) + (hash >>> (32 - SLOT_BITS))) * SLOT_SIZE;
    if (
      memory[slot + FIRST_KEY] !== firstKey ||
      memory[slot + SECOND_KEY] !== secondKey ||
      memory[slot + THIRD_KEY] !== thirdKey ||
      memory[slot + GENERATION] !== this.generation
    ) {
      memory[slot + FIRST_KEY] = firstKey;
      memory[slot + SECOND_KEY] = secondKey;
      memory[slot + THIRD_KEY] = thirdKey;
      memory[slot + GENERATION] = this.generation;
      this.rowCount = 0;
      FEATURE_GROUPS[group](this, state);
      this.sumRows(slot + SCORES);
    }
    scores[0] += memory[slot + SCORES];
    scores[1] += memory[slot + SCORES + 1];
    scores[2] += memory[slot + SCORES + 2];
  }

  private sumRows(place: number): void {
    const { weights, rows, rowCount, memory } = this;
    let shiftScore = 0;
    let leftScore = 0;
    let rightScore = 0;
    for (let row = 0; row < rowCount; row++) {
      const start = rows[row];
      shiftScore += weights[start];
      leftScore += weights[start + 1];
      rightScore += weights[start + 2];
    }
    memory[place] = shiftScore;
    memory[place + 1] = leftScore;
    memory[place + 2] = rightScore;
  }
}
