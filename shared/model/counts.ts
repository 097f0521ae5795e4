export interface TestSetCounts {
  testSet: string;
  segments: number;
  documents: number;
  /** A reference counts here too once it has been judged as a system. */
  systems: number;
  references: number;
  /** Those that count among the systems too. */
  judgedReferences: number;
  annotators: number;
  /** Those that stand: a revised answer counts once, and a skip not at all. */
  judgments: number;
  /** Those of the judgments that come from a language model. */
  modelLabelled: number;
  campaigns: string[];
  metrics: number;
}
