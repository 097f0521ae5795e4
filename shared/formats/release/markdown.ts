import { renderTable } from '../../tables/render';

/** Users' words stay words in Markdown. */
export const plain = (text: string): string => text.replace(/[\\`*_[\]<>|&#~]/g, '\\$&');

/** A point that is false does not apply. */
export function bullets(points: (string | false)[]): string {
  return points.flatMap((point) => (point ? `- ${plain(point)}` : [])).join('\n');
}

export function table(labels: string[], rows: (string | number)[][]): string {
  const columns = labels.map((label, index) => ({ key: String(index), label }));
  return renderTable({ title: '', recipe: {}, columns, rows }, 'markdown').trim();
}
