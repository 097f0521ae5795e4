/** The name of a test set whose files give neither a name nor a language pair. */
export const UNNAMED_TEST_SET = 'default';

/** What a title ends with to say which test set it is about. "Systems by adequacy, default" would read as a method. */
export function ofTestSet(name: string): string {
  return name === UNNAMED_TEST_SET ? '' : `, ${name}`;
}
