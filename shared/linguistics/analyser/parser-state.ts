// The arc-hybrid transition system (Kuhlmann et al. 2011). A step makes a new state and changes none, so a beam shares them.
import { mix } from '../learning/features';
import { ROOT } from '../sentence';
import type { ParserInput, ParserWord } from './parser-input';

const SHIFT = 0;
/** The top of the stack becomes a dependent of the next word. */
export const LEFT = 1;
/** The top of the stack becomes a dependent of the word below it. */
export const RIGHT = 2;
export const ACTIONS = 3;

const NONE = -1;

/** A word with the dependents that it has so far. */
export interface Subtree {
  word: ParserWord;
  /** The signs of these dependents. */
  leftmost: number;
  secondLeftmost: number;
  rightmost: number;
  /** A bit for the universal tag of each dependent on that side. */
  leftKinds: number;
  rightKinds: number;
  /** The stem of the outermost preposition or subordinator among the left dependents. */
  marker: number;
  /** Where the subtree begins. */
  start: ParserWord;
  /** Of all the above, wherever in a sentence the subtree stands. */
  hash: number;
  /** The bottom of the stack is no word, and lies on itself. */
  below: Subtree;
}

export interface State {
  top: Subtree;
  /** The first word not yet shifted. Past the last word stands the root. */
  next: Subtree;
  score: number;
  action: number;
  previous: State | undefined;
}

function hashed(tree: Subtree): Subtree {
  const left = mix(mix(mix(mix(1, tree.word.alone), tree.leftmost), tree.secondLeftmost), tree.leftKinds);
  tree.hash = mix(mix(mix(mix(left, tree.rightmost), tree.rightKinds), tree.marker), tree.start.sign) >> 1;
  return tree;
}

function leaf(word: ParserWord, start: ParserWord, below?: Subtree): Subtree {
  const tree: Subtree = {
    word,
    leftmost: NONE,
    secondLeftmost: NONE,
    rightmost: NONE,
    leftKinds: 0,
    rightKinds: 0,
    marker: NONE,
    start,
    hash: 0,
    below: below!,
  };
  tree.below ??= tree;
  return hashed(tree);
}

function copyOf(tree: Subtree, below: Subtree): Subtree {
  const { word, leftmost, secondLeftmost, rightmost, leftKinds, rightKinds, marker, start, hash } = tree;
  return { word, leftmost, secondLeftmost, rightmost, leftKinds, rightKinds, marker, start, hash, below };
}

export function initialState({ nothing }: ParserInput): State {
  const top = leaf(nothing, nothing.after);
  return { top, next: leaf(nothing.after, nothing.after, top), score: 0, action: NONE, previous: undefined };
}

export function isAllowed({ top, next }: State, action: number, length: number): boolean {
  const hasNext = next.word.position < length;
  const hasUnder = top.below.word.position >= 0;
  if (action === SHIFT) return hasNext;
  if (action === RIGHT) return hasUnder;
  // The root takes one dependent only.
  return top.word.position >= 0 && (hasNext || !hasUnder);
}

export function advance(previous: State, action: number, score: number): State {
  const { word, start, below } = previous.top;
  let { top, next } = previous;
  if (action === SHIFT) {
    top = copyOf(next, top);
    next = leaf(next.word.after, next.word.after, top);
  } else if (action === RIGHT) {
    top = copyOf(below, below.below);
    top.rightmost = word.sign;
    top.rightKinds |= 1 << word.kind;
    hashed(top);
  } else {
    top = below;
    next = copyOf(next, below);
    next.secondLeftmost = next.leftmost;
    next.leftmost = word.sign;
    next.leftKinds |= 1 << word.kind;
    next.start = start;
    if (word.isMarker) next.marker = word.stem;
    hashed(next);
  }
  return { top, next, score, action, previous };
}

export function headsOf(final: State, length: number): number[] {
  const heads = Array<number>(length).fill(ROOT);
  for (let state = final; state.previous; state = state.previous) {
    const { top, next } = state.previous;
    if (state.action === LEFT && next.word.position < length) heads[top.word.position] = next.word.position;
    if (state.action === RIGHT) heads[top.word.position] = top.below.word.position;
  }
  return heads;
}

/** The actions that build a tree. Arcs that cross others cannot be built, and are first moved. */
export function actionsFor(heads: number[]): number[] {
  const lifted = withoutCrossings(heads);
  const waiting = lifted.map((_, position) => lifted.filter((head) => head === position).length);
  const actions: number[] = [];
  const stack: number[] = [];
  let next = 0;
  while (next < heads.length || stack.length > 0) {
    const top = stack.at(-1);
    const isComplete = top !== undefined && waiting[top] === 0;
    if (isComplete && lifted[top] === next) actions.push(LEFT);
    else if (isComplete && lifted[top] === stack.at(-2)) actions.push(RIGHT);
    else if (next === heads.length) actions.push(stack.length > 1 ? RIGHT : LEFT);
    else actions.push(SHIFT);
    if (top === undefined || actions.at(-1) === SHIFT) stack.push(next++);
    else {
      stack.pop();
      if (lifted[top] !== ROOT) waiting[lifted[top]]--;
    }
  }
  return actions;
}

/** Moves each crossing arc up to the head's head until none is left (Nivre and Nilsson 2005). */
function withoutCrossings(original: number[]): number[] {
  const heads = [...original];
  const descends = (word: number, ancestor: number): boolean =>
    word === ancestor || (word !== ROOT && descends(heads[word], ancestor));
  const crosses = (head: number, word: number): boolean => {
    if (head === ROOT || heads[head] === ROOT) return false;
    for (let between = Math.min(head, word) + 1; between < Math.max(head, word); between++) {
      if (!descends(between, head)) return true;
    }
    return false;
  };
  for (let word = heads.findIndex(crosses); word >= 0; word = heads.findIndex(crosses))
    heads[word] = heads[heads[word]];
  return heads;
}
