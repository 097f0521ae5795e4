import type { ReactNode } from 'react';
import { capitalised } from '../parts/capitalised';
import { toneOf } from './MarkedText';
import styles from './spans.module.css';

export function SeverityName({ severity }: { severity: string }): ReactNode {
  return (
    <span className={styles.severity} data-tone={toneOf(severity)}>
      {capitalised(severity)}
    </span>
  );
}
