// Times the analyser in a process of its own. The benchmark bundles this, as the product is bundled.
import { readFileSync } from 'node:fs';
import { Analyser } from '@shared/linguistics/analyser/analyser';
import { readModel } from '@shared/linguistics/analyser/model';

const [model] = process.argv.slice(2);
const texts = readFileSync(0, 'utf8').split('\n');

/** A new analyser remembers nothing, so a later pass differs only in that its code is compiled. */
function pass() {
  const start = performance.now();
  const analyser = new Analyser(readModel(readFileSync(model), model).model);
  const loaded = performance.now();
  for (const text of texts) for (const sentence of analyser.analyse(text)) analyser.withRoles(sentence);
  return { loading: loaded - start, analysing: performance.now() - loaded };
}

const times = { cold: pass(), compiled: pass() };
export type Times = typeof times;
console.log(JSON.stringify(times));
