import { useRef, useState, type ReactNode } from 'react';
import { Shortcut } from '../protocols/parts/frame';
import { Button } from '../ui/Button';
import { FormDialog } from '../ui/Dialog';
import { TextField } from '../ui/fields';
import styles from './Workbench.module.css';

const BROKEN_SOURCE = 'The source is broken';
const REASONS = [
  BROKEN_SOURCE,
  'It is in the wrong language',
  'I do not know the subject well enough',
  'I would rather not read this',
];

export function SkipDialog({
  onSkip,
  onClose,
}: {
  onSkip: (reason: string, isBroken: boolean) => void;
  onClose: () => void;
}): ReactNode {
  const [reason, setReason] = useState('');
  const other = useRef<HTMLDivElement>(null);
  const otherKey = String(REASONS.length + 1);
  return (
    <FormDialog
      title="Why skip this task?"
      submit="Skip"
      disabled={reason.trim() === ''}
      onSubmit={() => onSkip(reason, false)}
      onClose={onClose}
    >
      <div className={styles.reasons}>
        {REASONS.map((each, index) => (
          <Button key={each} keys={String(index + 1)} onClick={() => onSkip(each, each === BROKEN_SOURCE)}>
            {each}
          </Button>
        ))}
      </div>
      <div ref={other}>
        <TextField
          label="Another reason"
          placeholder={`Press ${otherKey} to type one`}
          value={reason}
          onChange={setReason}
        />
        <Shortcut keys={otherKey} label="Another reason" run={() => other.current?.querySelector('input')?.focus()} />
      </div>
    </FormDialog>
  );
}

export function CommentDialog({
  comment,
  onChange,
  onClose,
}: {
  comment: string;
  onChange: (comment: string) => void;
  onClose: () => void;
}): ReactNode {
  return (
    <FormDialog title="Comment" submit="Done" onSubmit={onClose} onClose={onClose}>
      <TextField
        label="For the organiser"
        hint="It is saved with your answer."
        rows={4}
        autoFocus
        value={comment}
        onChange={onChange}
      />
    </FormDialog>
  );
}
