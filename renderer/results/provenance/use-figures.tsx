import { useState, type ReactNode } from 'react';
import type { HumanData } from '@shared/statistics/selection';
import { Button } from '../../ui/Button';
import { ProvenanceDialog, type Figure } from './ProvenanceDialog';

interface Figures {
  /** Stays the same function, so charts may depend on it. */
  open: (figure: Figure) => void;
  /** Makes a cell of a `DataTable` that opens its figure. */
  cell: <Of>(figureOf: (row: Of) => Figure) => (row: Of, text: string) => ReactNode;
  /** Render this once. */
  dialog: ReactNode;
}

/** Lets a view's figures open the judgments behind them. */
export function useFigures(data: HumanData): Figures {
  const [figure, open] = useState<Figure>();
  return {
    open,
    cell: (figureOf) => (row, text) => <FigureButton text={text} onOpen={() => open(figureOf(row))} />,
    dialog: figure && <ProvenanceDialog data={data} figure={figure} onClose={() => open(undefined)} />,
  };
}

/** An empty cell stays empty. */
export function FigureButton({ text, onOpen }: { text: string; onOpen: () => void }): ReactNode {
  return (
    text && (
      <Button look="link" title="Where did this come from?" onClick={onOpen}>
        {text}
      </Button>
    )
  );
}
