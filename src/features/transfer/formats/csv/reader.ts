// CSV, as Linear, Jira, Todoist or a spreadsheet saves it.
import { Refusal } from '../../../../core/errors.ts';
import { quote } from '../../../../core/text.ts';
import type { DateOrder, Reader } from '../../incoming.ts';
import { Dates, orderOf } from '../../reading/dates.ts';
import { MOST_TASKS } from '../../upload.ts';
import { DATE_FIELDS } from './columns.ts';
import { readRow } from './row.ts';
import { type Row, sheetOf } from './sheet.ts';
import { readTodoist } from './todoist.ts';

const datesIn = ({ fields }: Row) =>
  DATE_FIELDS.flatMap((field) => fields.peek(field).map((text) => ({ field, text, order: orderOf(text) })));

/** Whether 03/04/2026 is in March or in April, as the sheet's other dates show. */
async function orderIn(path: string, rows: AsyncIterable<Row>): Promise<DateOrder | undefined> {
  const shown = new Set<DateOrder>();
  let unclear: string | undefined;
  for await (const row of rows)
    for (const { field, text, order } of datesIn(row)) {
      if (order === 'either') unclear ??= `${row.name}: its ${field} date ${quote(text)}`;
      else if (order) shown.add(order);
    }
  if (!unclear || shown.size === 1) return [...shown][0];
  throw new Refusal(
    'validation',
    `${path}, ${unclear} could be day first or month first. Write dates as YYYY-MM-DD, or say which with the dates option (day-first or month-first).`,
    { arguments: ['dates'] },
  );
}

async function mentionsSuchDates(pieces: AsyncIterable<string>): Promise<boolean> {
  let end = '';
  for await (const piece of pieces) {
    if (/(?<![\d/.-])\d\d?([-/.]) ?\d\d?\1 ?\d\d/.test(end + piece)) return true;
    end = piece.slice(-20).replace(/^[\d/.-]{1,10}/, '');
  }
  return false;
}

const TOTALS = /^(grand |sub)?totals?:?$/i;

const isTodoist = (columns: Set<string | undefined>) => columns.has('type') && columns.has('indent');

export const csv: Reader = {
  format: 'csv',
  label: 'CSV',
  recognises: ({ paths }) => /\.(csv|tsv)$/i.test(paths[0] ?? ''),
  reusesTitles: true,
  async *count(reading) {
    if (reading.upload.lineEnds < MOST_TASKS) return;
    const { columns, titles } = sheetOf(reading);
    // Todoist's sections and notes have titles too.
    if (isTodoist(columns)) return;
    for await (const batch of titles()) yield batch.filter((title) => !TOTALS.test(title)).length;
  },
  async *read(reading) {
    const { upload, path, warn } = reading;
    const { columns, rows } = sheetOf(reading);
    const order =
      reading.dates ??
      ((await mentionsSuchDates(upload.text(path))) ? await orderIn(path, rows()) : undefined);
    const dates = new Dates(reading.timezone, order);
    if (isTodoist(columns)) return yield* readTodoist(rows(), dates, warn);
    for await (const row of rows()) {
      const [title] = row.fields.peek('title');
      if (!title) warn({ name: row.name }, 'not imported: it has no title.');
      else if (TOTALS.test(title)) warn({ name: row.name }, 'not imported: it is a row of totals.');
      else yield readRow(row, dates);
    }
  },
};
