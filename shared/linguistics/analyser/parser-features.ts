// After Zhang and Nivre (2011), with more weight on function words, which Universal Dependencies makes leaves.
// The features come in groups by what they look at, so that states which agree on that share the group's score.
// A feature's first value is its number. Trained models depend on it, and on the constants that tell the groups apart.
import { mix } from '../learning/features';
import type { ParserWord } from './parser-input';
import type { State, Subtree } from './parser-state';

export interface ParserFeatures {
  add(number: number, first: number, second: number, third?: number, fourth?: number): void;
}

/** Is told of each group of a state's features, with three keys. Equal keys must mean equal features. */
export interface GroupVisitor {
  visit(group: number, state: State, firstKey: number, secondKey: number, thirdKey: number): void;
}

export const FEATURE_GROUPS = [
  describeFrontWords,
  describeStackWords,
  describeFrontTrees,
  describeStackTrees,
  describeAll,
];

export function visitGroups(state: State, visitor: GroupVisitor): void {
  const { next, top } = state;
  const under = top.below;
  const hasUnder = isWord(under);
  const hasThird = isWord(under.below);
  visitor.visit(0, state, top.word.around, next.word.onward, gapKey(top.word, next.word));
  visitor.visit(1, state, under.word.around, top.word.around, gapKey(under.word, top.word));
  visitor.visit(2, state, top.hash, next.hash, hasUnder);
  visitor.visit(3, state, under.hash, top.hash, 2 * reachOf(under, top) + hasThird);
  const deeper = mix(mix(mix(mix(1, under.word.sign), under.word.tag), under.below.word.sign), under.below.word.kind);
  const onward = mix(mix(mix(1, next.word.sign), next.word.tag), next.word.after.sign);
  visitor.visit(4, state, top.hash, deeper >> 1, onward >> 1);
}

function isWord(tree: Subtree): number {
  return tree.word.position < 0 ? 0 : 1;
}

function distanceClass(distance: number): number {
  return distance < 5 ? distance : distance < 8 ? 5 : distance < 14 ? 6 : 7;
}

/** From a word to where a later tree begins. */
function reachOf(under: Subtree, top: Subtree): number {
  return isWord(top) * distanceClass(top.start.position - under.word.position);
}

function verbsBetween(left: ParserWord, right: ParserWord): number {
  return Math.min(right.verbs - left.after.verbs, 2);
}

function marksBetween(left: ParserWord, right: ParserWord): number {
  return Math.min(right.marks - left.after.marks, 3);
}

/** 1 if a quotation or bracket opens or closes between the two. */
function quoteBetween(left: ParserWord, right: ParserWord): number {
  return (right.quotes - left.after.quotes) & 1;
}

function gapKey(left: ParserWord, right: ParserWord): number {
  const between = 8 * verbsBetween(left, right) + 2 * marksBetween(left, right) + quoteBetween(left, right);
  return 8 * between + distanceClass(right.position - left.position);
}

/** The word on top of the stack and the next one. */
function describeFrontWords(features: ParserFeatures, state: State): void {
  const top = state.top.word;
  const next = state.next.word;
  const distance = distanceClass(next.position - top.position);
  features.add(0, top.stem, top.tag);
  features.add(1, top.tag, top.alternative);
  features.add(2, next.stem, next.tag);
  features.add(3, next.tag, next.alternative);
  features.add(4, next.after.stem, next.after.tag);
  features.add(5, top.stem, next.stem);
  features.add(6, top.stem, next.tag);
  features.add(7, top.tag, next.stem);
  features.add(8, top.tag, next.tag);
  features.add(9, top.alternative, next.alternative);
  features.add(10, top.kind, next.kind, distance);
  features.add(11, top.sign, next.tag, distance);
  features.add(12, top.stem, distance);
  features.add(13, next.stem, distance);
  features.add(14, top.meaning, next.meaning, top.kind, next.kind);
  features.add(15, top.ending, next.ending, top.kind, next.kind);
  features.add(16, top.shape, next.shape, top.kind, next.kind);
  features.add(17, top.sign, next.sign, quoteBetween(top, next));
  features.add(18, top.stem, next.sign, next.after.sign);
  features.add(19, top.alternative, top.tag, next.sign);
  features.add(20, top.kind, next.alternative, next.after.alternative);
  features.add(21, next.tag, next.after.tag, next.after.after.tag);
  features.add(22, next.sign, next.after.sign);
  features.add(23, top.tag, next.tag, next.after.tag);
  features.add(24, top.kind, next.kind, next.after.sign);
  features.add(25, top.kind, next.sign, next.after.kind, next.after.after.kind);
  features.add(26, top.stem, next.sign, next.after.kind);
  features.add(27, top.kind, next.sign, next.after.stem);
  features.add(28, top.tag, next.sign, next.ahead);
  features.add(29, top.kind, top.after.kind, next.before.kind, next.kind);
  features.add(30, top.before.kind, top.kind, next.before.kind, next.kind);
  features.add(31, top.kind, top.after.sign, next.kind);
  features.add(32, top.before.sign, top.kind, next.kind);
  features.add(33, top.kind, next.kind, verbsBetween(top, next), marksBetween(top, next));
}

/** The two words on top of the stack. */
function describeStackWords(features: ParserFeatures, state: State): void {
  const top = state.top.word;
  const under = state.top.below.word;
  const distance = distanceClass(top.position - under.position);
  const stack = under.kind * 32 + top.kind;
  features.add(0, under.stem, under.tag, -1);
  features.add(1, under.stem, top.stem, -1);
  features.add(2, under.stem, top.tag, -1);
  features.add(3, under.tag, top.stem, -1);
  features.add(4, under.tag, top.tag, -1);
  features.add(5, under.alternative, top.alternative, -1);
  features.add(6, under.kind, top.kind, distance, -1);
  features.add(7, under.tag, top.sign, distance, -1);
  features.add(8, under.stem, top.kind, distance, -1);
  features.add(9, under.meaning, top.meaning, stack, -1);
  features.add(10, under.ending, top.ending, stack, -1);
  features.add(11, under.shape, top.shape, stack, -1);
  features.add(12, under.kind, top.sign, quoteBetween(under, top), -1);
  features.add(13, under.tag, under.alternative, top.kind, -1);
  features.add(14, under.kind, top.before.sign, top.kind, -1);
  features.add(15, under.kind, under.after.sign, top.kind, -1);
  features.add(16, under.before.sign, under.kind, top.kind, -1);
  features.add(17, stack, verbsBetween(under, top), marksBetween(under, top), -1);
}

/** What has been attached to the top of the stack and to the next word. */
function describeFrontTrees(features: ParserFeatures, { top: topTree, next: nextTree }: State): void {
  const top = topTree.word;
  const next = nextTree.word;
  const front = top.kind * 32 + next.kind;
  features.add(7, next.tag, nextTree.leftKinds, -2);
  features.add(9, front, nextTree.leftKinds, -2);
  features.add(10, front, topTree.leftKinds, -2);
  features.add(14, top.sign, next.tag, nextTree.leftmost, -2);
  features.add(15, front, topTree.leftmost, nextTree.leftmost, -2);
  features.add(16, front, topTree.rightmost, -2);
  features.add(17, front, nextTree.leftmost, nextTree.secondLeftmost, -2);
  features.add(19, top.tag, topTree.leftmost, next.sign, -2);
  features.add(29, front, topTree.marker, nextTree.marker, -2);
  features.add(30, top.stem, nextTree.marker, next.kind, -2);
  features.add(31, next.stem, topTree.marker, top.kind, -2);
  features.add(33, front, nextTree.start.sign, isWord(topTree.below), -2);
  features.add(36, front, topTree.leftKinds, nextTree.leftKinds, -2);
  features.add(40, top.stem, topTree.marker, next.sign, -2);
}

/** What has been attached to the two words on top of the stack. */
function describeStackTrees(features: ParserFeatures, { top: topTree }: State): void {
  const underTree = topTree.below;
  const top = topTree.word;
  const under = underTree.word;
  const stack = under.kind * 32 + top.kind;
  features.add(5, top.tag, topTree.leftKinds, -2);
  features.add(6, top.tag, topTree.rightKinds, -2);
  features.add(8, top.stem, topTree.rightKinds, -2);
  features.add(11, stack, topTree.leftKinds, -2);
  features.add(12, stack, underTree.leftKinds, -2);
  features.add(13, stack, underTree.rightKinds, -2);
  features.add(18, top.tag, topTree.leftmost, topTree.secondLeftmost, -2);
  features.add(20, under.tag, top.tag, topTree.leftmost, -2);
  features.add(21, stack, underTree.leftmost, topTree.leftmost, -2);
  features.add(22, stack, underTree.rightmost, topTree.leftmost, -2);
  features.add(24, under.stem, topTree.marker, top.kind, -2);
  features.add(25, under.kind, topTree.marker, top.stem, -2);
  features.add(26, under.meaning, topTree.marker, stack, -2);
  features.add(27, top.meaning, topTree.marker, stack, -2);
  features.add(28, stack, underTree.marker, topTree.marker, -2);
  features.add(32, stack, topTree.start.sign, isWord(underTree.below), -2);
  features.add(34, top.tag, topTree.leftKinds, topTree.rightKinds, -2);
  features.add(35, stack, underTree.leftKinds, topTree.leftKinds, -2);
  features.add(37, stack, topTree.leftmost, reachOf(underTree, topTree), -2);
  features.add(
    38,
    stack,
    topTree.leftmost,
    (under.meaning === top.meaning ? 1 : 0) + (under.tag === top.tag ? 2 : 0),
    -2,
  );
  features.add(39, under.stem, underTree.rightKinds, top.kind, -2);
}

/** The next word and the top three of the stack together. */
function describeAll(features: ParserFeatures, { top: topTree, next: nextTree }: State): void {
  const next = nextTree.word;
  const top = topTree.word;
  const under = topTree.below.word;
  const third = topTree.below.below.word;
  const front = top.kind * 32 + next.kind;
  const stack = under.kind * 32 + top.kind;
  features.add(0, under.tag, top.tag, next.tag, -2);
  features.add(1, stack, next.sign, -2);
  features.add(2, under.sign, front, -2);
  features.add(3, third.kind, stack, next.kind, -2);
  features.add(4, third.sign, under.tag, top.tag, -2);
  features.add(23, stack, topTree.rightmost, next.sign, -2);
  features.add(41, front, third.kind, under.kind, next.after.sign);
  features.add(42, stack, next.sign, third.position >= 0 ? topTree.marker : topTree.leftmost + 1, -2);
}
