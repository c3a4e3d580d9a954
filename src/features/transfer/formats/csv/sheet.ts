// Finds the table in a file: its delimiter, its header, and the rows beneath.
import { finished, pipeline } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import { parse as parseNow } from 'csv-parse/sync';
import { Refusal } from '../../../../core/errors.ts';
import { quote } from '../../../../core/text.ts';
import type { Reading } from '../../incoming.ts';
import { Fields } from '../../reading/fields.ts';
import { MOST_BYTES_OF_TASK } from '../../upload.ts';
import { fieldsOf, likenessToHeader } from './columns.ts';

const LENIENT = { relax_column_count: true, relax_quotes: true, record_delimiter: '\n', ltrim: true };
/** The header is among the first rows. */
const TOP = 30;
/** As many as a spreadsheet has, since one may save its empty rows too. */
const MOST_ROWS = 2 ** 20;

const isBlank = (cells: string[]) => cells.every((cell) => !cell.trim());

function findHeader({ upload, path }: Reading) {
  let best = { delimiter: ',', row: 0, header: [] as string[], likeness: 0 };
  for (const delimiter of [',', ';', '\t', '|']) {
    const rows: string[][] = parseNow(upload.head, {
      ...LENIENT,
      delimiter,
      to: TOP,
      skip_records_with_error: true,
    });
    for (const [index, header] of rows.entries()) {
      const likeness = likenessToHeader(header);
      // A title such as "Tasks" can stand above a header that is no likelier.
      const isBelow = delimiter === best.delimiter && rows.slice(best.row, index).every(isBlank);
      const wins = likeness === best.likeness && (isBelow || header.length > best.header.length);
      if (likeness > best.likeness || (likeness > 0 && wins))
        best = { delimiter, row: index + 1, header, likeness };
    }
  }
  if (fieldsOf(best.header).includes('title')) return best;
  throw new Refusal(
    'validation',
    `${path} has no header with a column of titles. Call that column Title, Summary, Task or Name. The file begins ${quote(upload.head)}.`,
  );
}

export interface Row {
  /** Such as "row 7", counted as a spreadsheet does. */
  name: string;
  fields: Fields;
}

export function sheetOf(reading: Reading) {
  const { upload, path } = reading;
  const { delimiter, row: headerRow, header } = findHeader(reading);
  const columns = fieldsOf(header);

  async function* rows(): AsyncGenerator<Row> {
    const parser = parse({ ...LENIENT, delimiter, max_record_size: MOST_BYTES_OF_TASK });
    // A failure reaches the loop below.
    pipeline(upload.text(path), parser).catch(() => {});
    let number = 0;
    try {
      for await (const cells of parser as AsyncIterable<string[]>) {
        if (++number > MOST_ROWS)
          throw new Refusal('validation', `${path} has over ${MOST_ROWS} rows. Import it in parts.`);
        if (number <= headerRow || isBlank(cells)) continue;
        if (header.every((heading, index) => cells[index] === heading)) continue;
        if (!isBlank(cells.slice(header.length))) {
          throw new Refusal(
            'validation',
            `${path}, row ${number}, has more cells than the header has columns. Put quotes round a cell with ${quote(delimiter)} in it.`,
          );
        }
        const fields = new Fields();
        for (const [index, cell] of cells.entries()) {
          // Exports put an apostrophe before what a spreadsheet would take for a formula.
          if (cell && columns[index]) fields.add(columns[index], cell.replace(/^'(?=[-+=@>])/, ''));
        }
        yield { name: `row ${number}`, fields };
      }
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      throw new Refusal(
        'validation',
        `${path}, row ${Number(error.records) + 1}, cannot be read. ${error.message}.`,
      );
    }
  }

  /** The rows' titles, a batch for each piece of the file. It ends at a fault, which `rows` names. */
  async function* titles(): AsyncGenerator<string[]> {
    const column = columns.indexOf('title');
    const found: string[] = [];
    const parser = parse({
      ...LENIENT,
      delimiter,
      max_record_size: MOST_BYTES_OF_TASK,
      skip_empty_lines: true,
    }).on('error', () => {});
    let above = headerRow;
    parser.on('data', (cells: string[]) => {
      const title = cells[column]?.trim();
      if (above-- <= 0 && title && cells[column] !== header[column]) found.push(title);
    });
    for await (const piece of upload.text(path)) {
      if (await new Promise((written) => parser.write(piece, written))) return;
      yield found.splice(0);
    }
    await finished(parser.end()).catch(() => {});
    yield found;
  }
  return { columns: new Set(columns), rows, titles };
}
