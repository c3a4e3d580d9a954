export type Row = (string | number)[];
export type Table = [head: Row, ...rows: Row[]];

/** Prints it as Markdown. */
export function print([head, ...rows]: Table): void {
  const line = (cells: Row) => `| ${cells.join(' | ')} |`;
  console.log(
    [line(head), line(head.map((_, index) => (index ? '--:' : '---'))), ...rows.map(line), ''].join('\n'),
  );
}
