import { Flag, MessageSquare, SkipForward } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import type { Position, TaskView, Workbench } from '@shared/api/tasks';
import { protocolNamed } from '@shared/protocols';
import { partsOf } from '../protocols';
import type { ScreenTask } from '../protocols/screen';
import { Button } from '../ui/Button';
import { Notice } from '../ui/status';
import { CommentDialog, SkipDialog } from './dialogs';
import { DraftKeeper, type Attempt, type Draft, type Work } from './drafts';
import { Adjudicating, Disputed, Feedback, Instruction, Welcome } from './guidance';
import { TaskFrame } from './TaskFrame';
import { useActiveTime } from './use-active-time';
import { useSubmission } from './use-submission';
import styles from './Workbench.module.css';

interface Props {
  work: Work;
  project: string;
  campaign: Workbench;
  task: TaskView;
  /** The annotator has answered nothing in this campaign yet. */
  isFirst: boolean;
  showsDocument: boolean;
  onSaved: (position: Position) => void;
}

/** One task, from its draft to its saved answer. */
export function Task({ work, project, campaign, task, isFirst, showsDocument, onSaved }: Props): ReactNode {
  const { protocol, settings } = campaign;
  const { answer, tutorial } = task;
  const { Screen } = partsOf(protocol);
  const [keeper] = useState(() => new DraftKeeper(project, work, task));
  const [opened] = useState(keeper.current);
  const [notes, setNotes] = useState({ comment: opened.comment, brokenSource: opened.brokenSource });
  const [problem, setProblem] = useState<string | null>(null);
  const [attempt, setAttempt] = useState(opened.attempt);
  const [dialog, setDialog] = useState<'skip' | 'comment'>();
  const [start, setStart] = useState({ round: 0, saved: answer?.payload ?? undefined, draft: opened.screen });
  const activeMs = useActiveTime(opened.activeMs);
  const { submit, isSlow, failure } = useSubmission((position) => {
    keeper.close();
    onSaved(position);
  });

  const screenTask = useMemo((): ScreenTask => {
    const { source, reference, outputs, prefill, earlier, context } = task;
    const languages =
      task.tutorial && !campaign.hasOwnTutorial
        ? { practice: true }
        : { sourceLanguage: campaign.sourceLanguage, targetLanguage: campaign.targetLanguage };
    return { source, reference, outputs, prefill, earlier, context: showsDocument ? context : undefined, ...languages };
  }, [task, campaign, showsDocument]);

  const keep = (changes: Partial<Draft>): void => keeper.change({ ...changes, activeMs: activeMs() });

  // Reading a task and leaving it for later is work too.
  useEffect(() => () => keeper.change({ activeMs: activeMs() }), [keeper, activeMs]);

  function note(changes: Partial<typeof notes>): void {
    setNotes({ ...notes, ...changes });
    keep(changes);
  }

  function judge(next: Attempt): void {
    setAttempt(next);
    keep({ attempt: next });
  }

  function save(payload: unknown, skipped?: string, brokenSource = notes.brokenSource): void {
    const comment = notes.comment.trim() || undefined;
    submit({ ...work, task: task.id, parent: answer?.id, payload, skipped, comment, brokenSource }, activeMs());
  }

  function handleAnswer(payload: unknown): void {
    setProblem(null);
    if (!tutorial || answer) return save(payload);
    if (attempt && attempt.verdict !== 'changed') return save(attempt.first);
    const agrees = protocolNamed(protocol).judging?.agrees?.(payload, tutorial.expected, settings) ?? true;
    judge({ first: attempt?.first ?? payload, verdict: agrees ? 'right' : 'wrong' });
  }

  function handleDraft(screen: unknown): void {
    keep({ screen });
    setProblem(null);
    if (attempt?.verdict === 'wrong') judge({ ...attempt, verdict: 'changed' });
  }

  function adopt(payload: unknown): void {
    setStart({ round: start.round + 1, saved: payload ?? undefined, draft: undefined });
    handleDraft(undefined);
  }

  const messages = (
    <>
      {tutorial && attempt && <Feedback campaign={campaign} task={task} isRight={attempt.verdict === 'right'} />}
      {(notes.brokenSource || notes.comment.trim()) && (
        <div className={styles.remarks} role="status">
          {notes.brokenSource && 'You have flagged the source as broken. '}
          {notes.comment.trim() && (
            <>
              Your comment: <bdi>{notes.comment}</bdi>
            </>
          )}
        </div>
      )}
      {problem && <Notice tone="caution">{problem}</Notice>}
      {failure && (
        <Notice tone="danger">Your answer was not saved. It is still here: submit it again. {failure}</Notice>
      )}
      {isSlow && <Notice>Saving…</Notice>}
    </>
  );

  const actions = (
    <>
      <Button
        look="quiet"
        icon={MessageSquare}
        keys="Alt+C"
        aria-label="Comment"
        aria-pressed={notes.comment.trim() !== ''}
        onClick={() => setDialog('comment')}
      >
        <span className={styles.roomy}>Comment</span>
      </Button>
      {!tutorial && (
        <Button
          look="quiet"
          icon={Flag}
          keys="Alt+B"
          aria-label="Flag the source as broken"
          aria-pressed={notes.brokenSource}
          onClick={() => note({ brokenSource: !notes.brokenSource })}
        >
          <span className={styles.roomy}>Flag</span>
        </Button>
      )}
      <Button look="quiet" icon={SkipForward} keys="Alt+S" onClick={() => setDialog('skip')}>
        Skip
      </Button>
    </>
  );

  const submitLabel = answer
    ? 'Save the correction'
    : tutorial && (attempt && attempt.verdict !== 'changed' ? 'Continue' : 'Check');
  return (
    <TaskFrame messages={messages} actions={actions} submitLabel={submitLabel} isLocked={isSlow}>
      {task.disputed ? <Adjudicating /> : isFirst && <Welcome />}
      {tutorial && <Instruction>{tutorial.instruction}</Instruction>}
      {answer && (
        <p className={styles.note}>
          {answer.skipped
            ? `You skipped this task: ${answer.skipped}`
            : 'You have answered this task. A change counts once you save it.'}
        </p>
      )}
      {Screen && (
        <Screen
          key={start.round}
          task={screenTask}
          settings={settings}
          saved={start.saved}
          draft={start.draft}
          activeMs={activeMs}
          onDraft={handleDraft}
          onProblem={setProblem}
          onSubmit={handleAnswer}
        />
      )}

      {task.disputed && <Disputed campaign={campaign} task={task} onAdopt={adopt} />}
      {dialog === 'comment' && (
        <CommentDialog
          comment={notes.comment}
          onChange={(comment) => note({ comment })}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === 'skip' && (
        <SkipDialog
          onClose={() => setDialog(undefined)}
          onSkip={(reason, isBroken) => {
            setDialog(undefined);
            save(null, reason, isBroken || notes.brokenSource);
          }}
        />
      )}
    </TaskFrame>
  );
}
