import stringWidth from 'string-width';
import { dim, oneLine, screenWidth } from './text.ts';

export interface Column<Row> {
  heading: string;
  cell(row: Row): string | false | undefined;
  /** The one column that is cut to fit. */
  elastic?: true;
  /** Left out, from the right, where the screen is narrow. */
  optional?: true;
}

const GAP = 2;
/** The elastic column gets this much before an optional one gets any. */
const COMFORTABLE = 36;
const WIDEST_OPTIONAL = 24;

function cut(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  let kept = '';
  let used = 1;
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    used += stringWidth(segment);
    if (used > width) break;
    kept += segment;
  }
  return `${kept}…`;
}

/** Rows in aligned columns, one line each. A column with nothing in it is left out. */
export function table<Row>(rows: Row[], columns: Column<Row>[], screen = screenWidth()): string {
  const shown = columns
    .map((column) => {
      const cells = [column.heading, ...rows.map((row) => oneLine(column.cell(row) || ''))];
      const widest = Math.max(...cells.map((cell) => stringWidth(cell)));
      const capped = column.optional && Number.isFinite(screen);
      return { ...column, cells, width: capped ? Math.min(widest, WIDEST_OPTIONAL) : widest };
    })
    .filter(({ cells }) => cells.slice(1).some(Boolean));

  const elastic = shown.find((column) => column.elastic);
  const room = () =>
    shown.reduce((left, column) => left - (column === elastic ? 0 : column.width + GAP), screen);
  while (room() < Math.min(elastic?.width ?? -GAP, COMFORTABLE) && shown.some(({ optional }) => optional)) {
    shown.splice(
      shown.findLastIndex(({ optional }) => optional),
      1,
    );
  }
  if (elastic) elastic.width = Math.min(elastic.width, Math.max(room(), 8));

  const line = (index: number) =>
    shown
      .map(({ cells, width }) => {
        const text = cut(cells[index] ?? '', width);
        return text + ' '.repeat(width - stringWidth(text) + GAP);
      })
      .join('')
      .trimEnd();
  return [dim(line(0)), ...rows.map((_, index) => line(index + 1))].join('\n');
}
