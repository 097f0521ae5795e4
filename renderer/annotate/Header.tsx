import {
  AArrowDown,
  AArrowUp,
  BookOpen,
  Check,
  ChevronLeft,
  ChevronRight,
  FileText,
  Keyboard,
  LogOut,
  SunMoon,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Position, Workbench } from '@shared/api/tasks';
import { keepFocus } from '../protocols/parts/frame';
import { Button } from '../ui/Button';
import { Keys, keysText, triggerShortcut, useShortcut } from '../ui/shortcuts';
import { ProgressBar } from '../ui/status';
import { toggleTheme } from '../ui/theme';
import type { Work } from './drafts';
import { GoToTask } from './GoToTask';
import { Guidelines } from './Guidelines';
import { IconButton } from './IconButton';
import { useLeave } from './use-leave';
import styles from './Workbench.module.css';

const TEXT_SCALES = [0.85, 1, 1.15, 1.3, 1.5, 1.75, 2];

interface Props {
  work: Work;
  campaign: Workbench;
  position: Position;
  visit: number;
  /** Whether the annotator came here by submitting. */
  wasSaved: boolean;
  onOpen: (task?: string) => void;
  textScale: number;
  setTextScale: (scale: number) => void;
  showsDocument: boolean;
  setShowsDocument: (isOn: boolean) => void;
}

export function Header(props: Props): ReactNode {
  const { work, campaign, position, visit, wasSaved, onOpen } = props;
  const { textScale, setTextScale, showsDocument, setShowsDocument } = props;
  const { task, done, total } = position;
  const [dialog, setDialog] = useState<'guidelines' | 'go to'>();
  const leave = useLeave();
  const close = (): void => setDialog(undefined);
  useShortcut('Alt+J', 'Go to a task', () => setDialog('go to'));
  useShortcut('F1', 'Guidelines', () => setDialog('guidelines'), { whileTyping: true });
  useShortcut('Alt+G', 'Guidelines', () => setDialog('guidelines'));

  const previous = task ? task.previous : position.lastTask;
  const following = task && (task.answer || !campaign.lockedOrder) ? task.following : null;
  const smaller = TEXT_SCALES.findLast((scale) => scale < textScale);
  const larger = TEXT_SCALES.find((scale) => scale > textScale);

  return (
    <header className={styles.header}>
      <div className={styles.group} onMouseDown={keepFocus}>
        <IconButton icon={LogOut} label="Leave" keys="Alt+Q" onPress={leave} />
        <h1>
          <bdi>{campaign.name}</bdi> <bdi className="muted">{campaign.annotator}</bdi>
        </h1>
      </div>
      <div className={styles.group} onMouseDown={keepFocus}>
        <Button
          look="quiet"
          icon={ChevronLeft}
          aria-label="Previous task"
          keys="Alt+P"
          disabled={!previous}
          onClick={() => onOpen(previous ?? undefined)}
        />
        <span role="status">
          <Button
            look="quiet"
            className={styles.count}
            title={`Go to a task (${keysText('Alt+J')})`}
            onClick={() => setDialog('go to')}
          >
            {task ? `Task ${task.number} of ${total}` : `${done} of ${total} done`}
          </Button>
        </span>
        <Button
          look="quiet"
          icon={ChevronRight}
          aria-label="Next task"
          keys="Alt+N"
          disabled={!following}
          onClick={() => onOpen(following ?? undefined)}
        />
        <span key={visit} className={styles.saved} data-shown={wasSaved}>
          <Check size={14} /> <span className={styles.wide}>Saved</span>
        </span>
      </div>
      <div className={styles.group} onMouseDown={keepFocus}>
        <Button look="quiet" icon={BookOpen} onClick={() => setDialog('guidelines')}>
          <span className={styles.wide}>Guidelines</span> <Keys keys="F1" />
        </Button>
        {task?.context && (
          <IconButton
            icon={FileText}
            label="Show the surrounding document"
            keys="Alt+D"
            pressed={showsDocument}
            onPress={() => setShowsDocument(!showsDocument)}
          />
        )}
        <IconButton
          icon={AArrowDown}
          label="Smaller text"
          keys="Alt+ArrowDown"
          disabled={!smaller}
          onPress={() => setTextScale(smaller ?? textScale)}
        />
        <IconButton
          icon={AArrowUp}
          label="Larger text"
          keys="Alt+ArrowUp"
          disabled={!larger}
          onPress={() => setTextScale(larger ?? textScale)}
        />
        <Button look="quiet" icon={SunMoon} aria-label="Switch between light and dark" onClick={toggleTheme} />
        <Button look="quiet" icon={Keyboard} aria-label="List the keys" onClick={() => triggerShortcut('?')}>
          <Keys keys="?" />
        </Button>
      </div>
      <div className={styles.progress}>
        <ProgressBar label={`${done} of ${total} tasks done`} done={done} total={total} />
      </div>
      {dialog === 'guidelines' && <Guidelines work={work} known={campaign.guidelines} onClose={close} />}
      {dialog === 'go to' && <GoToTask work={work} onOpen={onOpen} onClose={close} />}
    </header>
  );
}
