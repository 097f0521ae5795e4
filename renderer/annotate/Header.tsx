import { BookOpen, Check, ChevronLeft, ChevronRight, Keyboard, LogOut } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Work, Workbench } from '@shared/api/tasks';
import { t } from '@shared/messages';
import { keepFocus } from '../protocols/parts/frame';
import { Button } from '../ui/Button';
import { Keys, keysText, triggerShortcut, useShortcut } from '../ui/shortcuts';
import { ProgressBar } from '../ui/status';
import { GoToTask } from './GoToTask';
import { Guidelines } from './Guidelines';
import { IconButton } from './IconButton';
import { useLeave } from './use-leave';
import type { Visit } from './use-position';
import styles from './Header.module.css';

interface Props {
  work: Work;
  campaign: Workbench;
  visit: Visit;
  onOpen: (task?: string) => void;
  /** Further buttons. */
  children: ReactNode;
}

export function Header({ work, campaign, visit, onOpen, children }: Props): ReactNode {
  const { done, total } = visit.position;
  const [dialog, setDialog] = useState<'guidelines' | 'go-to'>();
  const leave = useLeave();
  const close = (): void => setDialog(undefined);
  useShortcut('Alt+J', t('Go to a task'), () => setDialog('go-to'));
  useShortcut('F1', t('Guidelines'), () => setDialog('guidelines'), { whileTyping: true });
  useShortcut('Alt+G', t('Guidelines'), () => setDialog('guidelines'));

  return (
    <header className={styles.header}>
      <div className={styles.group} onMouseDown={keepFocus}>
        <IconButton icon={LogOut} label={t('Leave')} keys="Alt+Q" onPress={leave} />
        <h1 translate="no">
          <bdi>{campaign.name}</bdi> <bdi className="muted">{campaign.annotator}</bdi>
        </h1>
      </div>
      <Stepper visit={visit} lockedOrder={campaign.lockedOrder} onOpen={onOpen} onGoTo={() => setDialog('go-to')} />
      <div className={styles.group} onMouseDown={keepFocus}>
        <Button look="quiet" icon={BookOpen} onClick={() => setDialog('guidelines')}>
          <span className={styles.wide}>{t('Guidelines')}</span> <Keys keys="F1" />
        </Button>
        {children}
        <Button
          look="quiet"
          className={styles.keys}
          icon={Keyboard}
          aria-label={t('List the keys')}
          onClick={() => triggerShortcut('?')}
        >
          <Keys keys="?" />
        </Button>
      </div>
      <div className={styles.progress}>
        <ProgressBar
          label={t('{done} of {total, plural, one {# task} other {# tasks}} done', { done, total })}
          done={done}
          total={total}
        />
      </div>
      {dialog === 'guidelines' && <Guidelines work={work} known={campaign} onClose={close} />}
      {dialog === 'go-to' && <GoToTask work={work} onOpen={onOpen} onClose={close} />}
    </header>
  );
}

interface StepperProps extends Pick<Props, 'visit' | 'onOpen'> {
  lockedOrder: boolean;
  onGoTo: () => void;
}

function Stepper({ visit, lockedOrder, onOpen, onGoTo }: StepperProps): ReactNode {
  const { task, done, total, lastTask } = visit.position;
  const previous = task ? task.previous : lastTask;
  const following = task && (task.answer || !lockedOrder) ? task.following : null;
  return (
    <div className={styles.group} onMouseDown={keepFocus}>
      <Button
        look="quiet"
        icon={ChevronLeft}
        aria-label={t('Previous task')}
        keys="Alt+P"
        disabled={!previous}
        onClick={() => onOpen(previous ?? undefined)}
      />
      <span role="status">
        <Button
          look="quiet"
          className={styles.count}
          title={`${t('Go to a task')} (${keysText('Alt+J')})`}
          onClick={onGoTo}
        >
          {task
            ? t('Task {number} of {total}', { number: task.number, total })
            : t('{done} of {total} done', { done, total })}
        </Button>
      </span>
      <Button
        look="quiet"
        icon={ChevronRight}
        aria-label={t('Next task')}
        keys="Alt+N"
        disabled={!following}
        onClick={() => onOpen(following ?? undefined)}
      />
      <span key={visit.number} className={styles.saved} data-shown={visit.isSaved}>
        <Check size={14} /> <span className={styles.wide}>{t('Saved')}</span>
      </span>
    </div>
  );
}
