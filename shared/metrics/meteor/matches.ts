import type { Match } from './beam';

/** A word that occurs more often than this may match only its nearest occurrences, which bounds the search. */
const MOST_OCCURRENCES = 64;

/** The keys on which a word matches other words at a stage: its stem, or its synsets. */
export interface Relation {
  stage: number;
  keysOf: (word: number) => number[];
}

/** A reference, ready to list the ways in which an output's words can match its own. */
export class MatchableReference {
  readonly tokens: Int32Array;
  /** Whether the bound on occurrences has left any match out. */
  isBounded = false;
  private readonly relations: Relation[];
  /** Each distinct word gets a place, from 0. */
  private readonly placeOfWord = new Map<number, number>();
  private readonly places: number[] = [];
  /** For each relation, the places of the words that have each key. */
  private readonly placesByKey: Map<number, number[]>[];
  /** For each output word met, its pairs of a stage and a place. */
  private readonly links = new Map<number, number[]>();

  constructor(tokens: Int32Array, relations: Relation[]) {
    this.tokens = tokens;
    this.relations = relations;
    this.placesByKey = relations.map(() => new Map());
    for (const word of tokens) this.places.push(this.placeOfWord.get(word) ?? this.addPlace(word));
  }

  /** The possible matches at each position, by stage and then in the output's order. */
  matches(output: Int32Array): Match[][] {
    const byPlace: Match[][] = [];
    for (let place = 0; place < this.placeOfWord.size; place++) byPlace.push([]);
    for (let outputStart = 0; outputStart < output.length; outputStart++) {
      const links = this.links.get(output[outputStart]) ?? this.link(output[outputStart]);
      for (let at = 0; at < links.length; at += 2) {
        const matches = byPlace[links[at + 1]];
        const match = { stage: links[at], outputStart, outputLength: 1, referenceLength: 1 };
        let slot = matches.length;
        for (; slot > 0 && slot <= MOST_OCCURRENCES && matches[slot - 1].stage > match.stage; slot--)
          matches[slot] = matches[slot - 1];
        matches[slot] = match;
      }
    }
    this.isBounded ||= byPlace.some((matches) => matches.length > MOST_OCCURRENCES);
    const slope = output.length / this.tokens.length;
    return this.places.map((place, position) => nearest(byPlace[place], position * slope));
  }

  private addPlace(word: number): number {
    const place = this.placeOfWord.size;
    this.placeOfWord.set(word, place);
    this.relations.forEach(({ keysOf }, relation) => {
      const byKey = this.placesByKey[relation];
      for (const key of keysOf(word)) if (!byKey.get(key)?.push(place)) byKey.set(key, [place]);
    });
    return place;
  }

  private link(word: number): number[] {
    const own = this.placeOfWord.get(word);
    const links = own === undefined ? [] : [0, own];
    this.relations.forEach(({ stage, keysOf }, relation) => {
      const related: number[] = [];
      for (const key of keysOf(word)) {
        const places = this.placesByKey[relation].get(key);
        if (places) for (const place of places) if (place !== own && !related.includes(place)) related.push(place);
      }
      for (const place of related) links.push(stage, place);
    });
    this.links.set(word, links);
    return links;
  }
}

function nearest(matches: Match[], outputPosition: number): Match[] {
  if (matches.length <= MOST_OCCURRENCES) return matches;
  let low = 0;
  for (let high = matches.length - MOST_OCCURRENCES; low < high;) {
    const middle = (low + high) >> 1;
    if (matches[middle + MOST_OCCURRENCES / 2].outputStart < outputPosition) low = middle + 1;
    else high = middle;
  }
  return matches.slice(low, low + MOST_OCCURRENCES);
}
