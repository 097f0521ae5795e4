import { AArrowDown, AArrowUp, Ellipsis, FileText, SunMoon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { t } from '@shared/messages';
import { usePreference } from '../protocols/parts/hooks';
import { Button } from '../ui/Button';
import { toggleTheme } from '../ui/theme';
import { IconButton } from './IconButton';
import { LanguageButton } from './language/LanguageButton';
import styles from './Header.module.css';

const TEXT_SCALES = [0.85, 1, 1.15, 1.3, 1.5, 1.75, 2];

interface Display {
  textScale: number;
  setTextScale: (scale: number) => void;
  showsDocument: boolean;
  setShowsDocument: (isOn: boolean) => void;
}

/** How this browser shows tasks. */
export function useDisplay(): Display {
  const [textScale, setTextScale] = usePreference<number>('textScale', 1);
  const [showsDocument, setShowsDocument] = usePreference<boolean>('document', true);
  return { textScale, setTextScale, showsDocument, setShowsDocument };
}

export function DisplayButtons(props: Display & { hasDocument: boolean }): ReactNode {
  const { textScale, setTextScale, showsDocument, setShowsDocument, hasDocument } = props;
  // A phone's header has no room for them.
  const [isUnfolded, setUnfolded] = useState(false);
  const smaller = TEXT_SCALES.findLast((scale) => scale < textScale);
  const larger = TEXT_SCALES.find((scale) => scale > textScale);
  return (
    <>
      <LanguageButton />
      <Button
        look="quiet"
        className={styles.more}
        icon={Ellipsis}
        aria-label={t('Display')}
        aria-expanded={isUnfolded}
        onClick={() => setUnfolded(!isUnfolded)}
      />
      <div className={styles.display}>
        {hasDocument && (
          <IconButton
            icon={FileText}
            label={t('Show the surrounding document')}
            keys="Alt+D"
            pressed={showsDocument}
            onPress={() => setShowsDocument(!showsDocument)}
          />
        )}
        <IconButton
          icon={AArrowDown}
          label={t('Smaller text')}
          keys="Alt+ArrowDown"
          disabled={!smaller}
          onPress={() => setTextScale(smaller ?? textScale)}
        />
        <IconButton
          icon={AArrowUp}
          label={t('Larger text')}
          keys="Alt+ArrowUp"
          disabled={!larger}
          onPress={() => setTextScale(larger ?? textScale)}
        />
        <Button look="quiet" icon={SunMoon} aria-label={t('Switch between light and dark')} onClick={toggleTheme} />
      </div>
    </>
  );
}
