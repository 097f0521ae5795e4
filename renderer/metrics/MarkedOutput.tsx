import type { ReactNode } from 'react';
import type { MarkedText } from '@shared/metrics/results/comparison';
import { TextBlock } from '../ui/TextBlock';
import styles from './marks.module.css';

interface Props {
  marked: MarkedText[];
  language: string | null;
  label: ReactNode;
}

/** An output whose matches with the reference are underlined, and whose differences from another are shaded. */
export function MarkedOutput({ marked, language, label }: Props): ReactNode {
  return (
    <TextBlock text={marked.map(({ text }) => text).join('')} language={language} label={label}>
      {marked.map((stretch, at) => (
        <Stretch key={at} {...stretch} />
      ))}
    </TextBlock>
  );
}

export function Stretch({ text, matched, differs }: MarkedText): ReactNode {
  const Element = differs ? 'mark' : 'span';
  return (
    <Element className={styles.stretch} data-matched={matched}>
      {text}
    </Element>
  );
}
