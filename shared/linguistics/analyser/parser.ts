// Finds each word's head by a beam search over transitions.
import { ROOT } from '../sentence';
import type { ParserInput } from './parser-input';
import { ParserScorer } from './parser-scorer';
import { ACTIONS, advance, headsOf, initialState, isAllowed, LEFT, RIGHT, type State } from './parser-state';

const BEAM_WIDTH = 8;
/** A state this far behind the best is dropped. It halves the time and seldom changes a tree. */
const MAX_GAP = 500;
/** In training, the head start of a wrong arc, so that the right one learns to win by a margin. */
const MARGIN = 100;

/** The rows of weights that are not all zero, each after a gap of so many rows. */
export interface ParserData {
  rowCount: number;
  gaps: Uint8Array;
  weights: Int8Array;
}

export function loadParser({ rowCount, gaps, weights }: ParserData): Parser {
  const table = new Int8Array(rowCount * ACTIONS);
  for (let kept = 0, row = 0; kept < gaps.length; kept++) {
    row += gaps[kept];
    for (let action = 0; action < ACTIONS; action++) table[row * ACTIONS + action] = weights[kept * ACTIONS + action];
  }
  return new Parser(new ParserScorer(table));
}

export class Parser {
  /** In training, the right heads. */
  rightHeads: number[] | undefined;
  private readonly scorer: ParserScorer;
  private readonly bestScores = new Int32Array(BEAM_WIDTH + 1);
  private readonly bestMoves = new Int32Array(BEAM_WIDTH + 1);

  constructor(scorer: ParserScorer) {
    this.scorer = scorer;
  }

  parse(input: ParserInput): number[] {
    let beam = [initialState(input)];
    for (let step = 0; step < 2 * input.length; step++) beam = this.step(input, beam, MAX_GAP);
    return headsOf(beam[0], input.length);
  }

  /** The best successors of a beam, best first: none more than `gap` behind. */
  step(input: ParserInput, beam: State[], gap: number): State[] {
    const { bestScores, bestMoves } = this;
    let count = 0;
    for (let parent = 0; parent < beam.length; parent++) {
      const scores = this.score(input, beam[parent]);
      for (let action = 0; action < ACTIONS; action++) {
        if (!isAllowed(beam[parent], action, input.length)) continue;
        const score = beam[parent].score + scores[action];
        let place = count;
        for (; place > 0 && bestScores[place - 1] < score; place--) {
          bestScores[place] = bestScores[place - 1];
          bestMoves[place] = bestMoves[place - 1];
        }
        bestScores[place] = score;
        bestMoves[place] = parent * ACTIONS + action;
        if (count < BEAM_WIDTH) count++;
      }
    }
    const successors: State[] = [];
    for (let place = 0; place < count && bestScores[0] - bestScores[place] <= gap; place++) {
      const action = bestMoves[place] % ACTIONS;
      successors.push(advance(beam[(bestMoves[place] - action) / ACTIONS], action, bestScores[place]));
    }
    return successors;
  }

  /** The score of each action. The array is reused. */
  score(input: ParserInput, state: State): Int32Array {
    const scores = this.scorer.score(state);
    if (this.rightHeads && state.top.word.position >= 0) {
      const rightHead = this.rightHeads[state.top.word.position];
      const head = rightHead === ROOT ? input.length : rightHead;
      if (head !== state.next.word.position) scores[LEFT] += MARGIN;
      if (head !== state.top.below.word.position) scores[RIGHT] += MARGIN;
    }
    return scores;
  }
}
