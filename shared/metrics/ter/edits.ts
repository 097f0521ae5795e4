import type { TextInput } from '../metric';
import { PositionMasks } from '../matching/position-masks';
import { applyShift, ShiftSearch } from './shift-search';
import { terEncoder } from './tokens';

/** One step from the output, once shifted, to the reference. */
export interface TerStep {
  /** `insert` adds a reference word that the output lacks; `delete` drops an output word. */
  kind: 'match' | 'substitute' | 'insert' | 'delete';
  output?: string;
  reference?: string;
  /** Whether a shift brought the output word here. */
  moved: boolean;
}

export interface TerEdits {
  /** Shifts, substitutions, insertions and deletions together. */
  edits: number;
  referenceLength: number;
  /** The phrases moved, in the order of moving. */
  shifts: string[];
  steps: TerStep[];
}

/** Gives a function that lists TER's edits. The input's references serve only to tell the script. */
export function terEditor(input: TextInput): (output: string, reference: string) => TerEdits {
  const { vocabulary, ...encode } = terEncoder(input);
  const masks = new PositionMasks();
  const search = new ShiftSearch();

  return (outputText, referenceText) => {
    const reference = encode.reference(referenceText);
    const output = encode.output(outputText);
    const edits = search.edits(output, masks.load(reference));

    const order = output.map((_, position) => position);
    const moved = new Set<number>();
    const shifts = search.shifts.map(({ start, length, landing }) => {
      const block = Array.from(order.subarray(start, start + length));
      for (const position of block) moved.add(position);
      applyShift(order.slice(), order, start, length, landing);
      return block.map((position) => vocabulary.word(output[position])).join(' ');
    });

    const steps: TerStep[] = [];
    let next = 0;
    const nextWord = (): { output: string; moved: boolean } => {
      const position = order[next++];
      return { output: vocabulary.word(output[position]), moved: moved.has(position) };
    };
    const deleteUpTo = (end: number): void => {
      while (next < end) steps.push({ kind: 'delete', ...nextWord() });
    };
    reference.forEach((token, position) => {
      const partner = search.partners[position];
      deleteUpTo(partner >= 0 ? partner : ~partner);
      const word = vocabulary.word(token);
      if (partner < 0) steps.push({ kind: 'insert', reference: word, moved: false });
      else steps.push({ kind: output[order[next]] === token ? 'match' : 'substitute', reference: word, ...nextWord() });
    });
    deleteUpTo(output.length);
    return { edits, referenceLength: reference.length, shifts, steps };
  };
}
