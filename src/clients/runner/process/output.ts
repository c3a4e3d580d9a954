// A program's output, in bounded memory however much it prints.
import { stripVTControlCharacters } from 'node:util';

const TAIL_BYTES = 2000;
/** A longer line is passed over. */
const LONGEST_LINE_BYTES = 8 * 1024 * 1024;
const [NEWLINE, BRACE] = Buffer.from('\n{');
const LINE_OF_JSON = Buffer.from('\n{');

/** The last of what was printed. */
export class Tail {
  private bytes = Buffer.alloc(0);
  private cut = false;

  add(chunk: Buffer): void {
    this.cut ||= this.bytes.length + chunk.length > TAIL_BYTES;
    this.bytes = Buffer.concat([this.bytes, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  }

  /** As plain text. A word that the cut went through is left out, since it may be the end of a secret. */
  text(): string {
    const text = stripVTControlCharacters(this.bytes.toString()).replaceAll('\0', '');
    return (this.cut ? text.replace(/^\S{0,200}/, '…') : text).trim();
  }
}

/** Finds the lines that are JSON objects. Other lines are skipped without being split or decoded. */
export class JsonLines {
  /** The line so far, if it began with a brace. */
  private line: Buffer[] | undefined;
  private length = 0;
  private atStart = true;
  private readonly take: (event: object) => void;

  constructor(take: (event: object) => void) {
    this.take = take;
  }

  add(chunk: Buffer): void {
    if (this.atStart && chunk[0] === BRACE) this.line = [];
    for (let from = 0; from < chunk.length; ) {
      if (!this.line) {
        const before = chunk.indexOf(LINE_OF_JSON, from);
        if (before === -1) break;
        [this.line, from] = [[], before + 1];
      }
      const found = chunk.indexOf(NEWLINE as number, from);
      const end = found === -1 ? chunk.length : found;
      this.length += end - from;
      if (this.length <= LONGEST_LINE_BYTES) this.line.push(chunk.subarray(from, end));
      if (found !== -1) this.end();
      from = end;
    }
    if (chunk.length > 0) this.atStart = chunk.at(-1) === NEWLINE;
  }

  /** Ends the line, as the end of the output does too. */
  end(): void {
    const { line, length } = this;
    [this.line, this.length] = [undefined, 0];
    if (!line || length > LONGEST_LINE_BYTES) return;
    try {
      this.take(JSON.parse(Buffer.concat(line).toString()));
    } catch {
      // It is not JSON, or not in the shape of the program's events.
    }
  }
}
