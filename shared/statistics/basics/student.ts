// Apart from the normal distribution because its library takes a while to load, and few analyses need it.
import cdf from '@stdlib/stats-base-dists-t-cdf';
import quantile from '@stdlib/stats-base-dists-t-quantile';
import { normalQuantile } from './normal';

/** The chance that Student's t exceeds `t`. */
export function studentTail(t: number, degreesOfFreedom: number): number {
  return cdf(-t, degreesOfFreedom);
}

/** How much wider a 95% interval is by Student's t than by the normal distribution. */
export function wideningToStudent(degreesOfFreedom: number): number {
  return quantile(0.975, degreesOfFreedom) / normalQuantile(0.975);
}
