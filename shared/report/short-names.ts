const AT_SEPARATORS = /(?<=[._/ ])|(?=[._/ ])/;
const LOOSE_ENDS = /^[._/ ]+|[._/ ]+$/g;

/** The names without the words that all of them start or end with, such as a test set's name and a language pair. */
export function withoutSharedEnds(names: string[]): string[] {
  const pieces = names.map((name) => name.split(AT_SEPARATORS));
  const fewest = Math.min(...pieces.map(({ length }) => length));
  const isShared = (at: number): boolean => pieces.every((own) => own.at(at) === pieces[0].at(at));
  let [leading, trailing] = [0, 0];
  while (leading < fewest && isShared(leading)) leading++;
  while (leading + trailing < fewest && isShared(-1 - trailing)) trailing++;
  const short = pieces.map((own) =>
    own
      .slice(leading, own.length - trailing)
      .join('')
      .replace(LOOSE_ENDS, ''),
  );
  return short.includes('') || new Set(short).size < names.length ? names : short;
}
