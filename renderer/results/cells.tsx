import type { ReactNode } from 'react';

/** A name or a range in a table of many columns, which would otherwise be broken at each hyphen. */
export function unbroken(_: unknown, text: string): ReactNode {
  return <bdi style={{ whiteSpace: 'nowrap' }}>{text}</bdi>;
}
