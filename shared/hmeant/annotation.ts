// What an annotator hands in. It holds its own texts and tokens, so it can be scored and drawn with nothing else.
import * as z from 'zod';
import { ROLES } from './roles';

const position = z.int().nonnegative();
const tokenSet = z
  .array(position)
  .refine((tokens) => tokens.every((token, at) => at === 0 || tokens[at - 1] < token), 'Tokens must ascend');

const frame = z.object({
  predicate: tokenSet,
  fillers: z.array(z.object({ role: z.enum(ROLES), tokens: tokenSet })),
});

const framedSentence = z
  .object({
    text: z.string(),
    /** Half-open ranges of code points. Frames name tokens by their position here. */
    tokens: z.array(z.tuple([position, position])),
    /** An empty list is the answer "no frame here". */
    frames: z.array(frame),
    /** Set where the frames started as a parser's, whatever the annotator then changed. */
    automatic: z.boolean().optional(),
  })
  .refine(
    ({ tokens, frames }) =>
      frames.every(({ predicate, fillers }) =>
        [predicate, ...fillers.map((filler) => filler.tokens)].every((set) => (set.at(-1) ?? -1) < tokens.length),
      ),
    'A frame names a token that the sentence lacks',
  );

const verdict = {
  match: z.enum(['correct', 'partial']),
  /** Set when the annotator accepted a link that Assay offered. */
  suggested: z.boolean().optional(),
};

const frameLink = z.object({ reference: position, translation: position, ...verdict });

/** A frame's position, then the filler's within it. */
const fillerAddress = z.tuple([position, position]);
const fillerLink = z.object({ reference: fillerAddress, translation: fillerAddress, ...verdict });

const fields = z.object({
  reference: framedSentence,
  /** Absent where an imported reference was annotated by itself, which counts only in agreement. */
  translation: framedSentence.optional(),
  frameLinks: z.array(frameLink),
  /** Imported data may link fillers of unlinked frames. Those links earn nothing, but count in agreement. */
  fillerLinks: z.array(fillerLink),
});

export type FramedSentence = z.infer<typeof framedSentence>;
export type FrameLink = z.infer<typeof frameLink>;
export type FillerLink = z.infer<typeof fillerLink>;
export type Verdict = FrameLink['match'];
export type Annotation = z.infer<typeof fields>;
export type PairAnnotation = Annotation & { translation: FramedSentence };

export const SIDES = ['reference', 'translation'] as const;

export const annotation = fields.refine(linksAreSound, 'Links must join existing frames and fillers, one to one');

function linksAreSound(candidate: Annotation): boolean {
  return SIDES.every((side) => {
    const frames = candidate[side]?.frames ?? [];
    const frameEnds = candidate.frameLinks.map((link) => link[side]);
    const fillerEnds = candidate.fillerLinks.map((link) => link[side]);
    return (
      frameEnds.every((end) => end < frames.length) &&
      fillerEnds.every(([end, filler]) => filler < (frames[end]?.fillers.length ?? 0)) &&
      new Set(frameEnds).size === frameEnds.length &&
      new Set(fillerEnds.map(String)).size === fillerEnds.length
    );
  });
}

export function isPair(candidate: Annotation): candidate is PairAnnotation {
  return candidate.translation !== undefined;
}

export function liesWithin(link: FillerLink, frames: Pick<FrameLink, 'reference' | 'translation'>): boolean {
  return link.reference[0] === frames.reference && link.translation[0] === frames.translation;
}

export function joinsSameRole(pair: PairAnnotation, link: Pick<FillerLink, 'reference' | 'translation'>): boolean {
  const [first, second] = SIDES.map((side) => pair[side].frames[link[side][0]].fillers[link[side][1]].role);
  return first === second;
}

export function sameFrames(one: Annotation, other: Annotation): boolean {
  const [first, second] = [one, other].map((each) =>
    JSON.stringify(
      SIDES.map((side) => [
        each[side]?.tokens,
        each[side]?.frames.map(({ predicate, fillers }) => [
          predicate,
          fillers.map(({ role, tokens }) => [role, tokens]),
        ]),
      ]),
    ),
  );
  return first === second;
}
