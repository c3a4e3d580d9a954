// A Markdown checklist. Indentation makes subtasks, and headings make labels.

import type { IncomingTask, Reader, Standing } from '../incoming.ts';
import { Dates } from '../reading/dates.ts';
import { Fences } from '../reading/fences.ts';
import { Fields } from '../reading/fields.ts';
import { Outline } from '../reading/outline.ts';
import { MOST_BYTES_OF_TASK, MOST_TASKS, tooLarge } from '../upload.ts';

const ITEM = /^(\s*)(?:(?:[-*+]|\d+[.)])\s*\[ ?([^\]\s]?) ?\]|\[([ xX])\])(?![(:[])\s*(\S.*)$/u;
const HEADING = /^(#{1,6})\s+(\S.*)/;
/** As Obsidian Tasks and todo.txt write it. */
const DUE = / (?:📅 ?|due:)(\d{4}-\d\d-\d\d)(?!\S)/u;
const STATUSES: Record<string, Standing['status']> = {
  '': 'not_started',
  x: 'done',
  '✓': 'done',
  '/': 'in_progress',
  '-': 'cancelled',
};

const widthOf = (indent: string) => indent.replaceAll('\t', '    ').length;

function readItem(written: string, mark: string, dates: Dates) {
  const fields = new Fields();
  fields.add('due', DUE.exec(written)?.[1]);
  const status = STATUSES[mark.toLowerCase()];
  if (!status) fields.add('status', `[${mark}]`);
  return {
    title: written.replace(DUE, '').trim(),
    ...(status ? { status, tentative: false } : { ...fields.standing(), status: 'not_started' as const }),
    due: fields.one('due', dates.due),
    ...fields.left(),
  };
}

/** An item, with the lines that are indented under it. */
interface Open {
  task: IncomingTask;
  indent: number;
  lines: string[];
  size: number;
}

function finished({ task, indent, lines }: Open): IncomingTask {
  const outdent = (spaces: string) => ' '.repeat(Math.max(0, widthOf(spaces) - indent - 2));
  return {
    ...task,
    description: lines
      .join('\n')
      .replace(/^[ \t]+/gm, outdent)
      .trim(),
  };
}

export const checklist: Reader = {
  format: 'checklist',
  label: 'a Markdown checklist',
  recognises: ({ paths }) => /\.(md|markdown|txt)$/i.test(paths[0] ?? ''),
  reusesTitles: true,
  async *count({ upload, path }) {
    if (upload.lineEnds < MOST_TASKS) return;
    const fences = new Fences();
    for await (const lines of upload.lines(path))
      yield lines.filter((line) => line && !fences.covers(line) && ITEM.test(line)).length;
  },
  async *read({ upload, path, warn, timezone }) {
    const [dates, outline, fences] = [new Dates(timezone), new Outline(), new Fences()];
    let open: Open | undefined;
    let labels: string[] = [];
    let [number, strays, firstStray] = [0, 0, 0];
    for await (const lines of upload.lines(path))
      for (const line of lines) {
        number++;
        if (!line && !open) continue;
        const inCode = fences.covers(line);
        const [, spaces = '', mark, bareMark, written] = (!inCode && ITEM.exec(line)) || [];
        if (open && !written && /^(\s|$)/.test(line)) {
          open.lines.push(line);
          open.size += line.length + 1;
          if (open.size > MOST_BYTES_OF_TASK) throw tooLarge(path);
          continue;
        }
        if (open) yield finished(open);
        open = undefined;
        if (written) {
          const indent = widthOf(spaces);
          const item = readItem(written, mark ?? bareMark?.trim() ?? '', dates);
          const task = { name: `line ${number}`, ...outline.place(indent), labels, ...item };
          open = { task, indent, lines: [], size: 0 };
        } else if (line.trim()) {
          const [, level, heading] = (!inCode && HEADING.exec(line)) || [];
          outline.close();
          // The top heading names the list, and the others its parts.
          if (heading) labels = level === '#' ? [] : [heading.trim()];
          else if (strays++ === 0) firstStray = number;
        }
      }
    if (open) yield finished(open);
    if (strays > 0)
      warn(
        { name: path },
        `not imported: ${strays} of its lines that are in no item, from line ${firstStray} on.`,
      );
  },
};
