// The files of an import. They are read piece by piece, as often as needed, and never held whole.
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import { Refusal } from '../../core/errors.ts';
import { LIMITS, line } from '../../core/fields.ts';
import { boundary } from '../../core/text.ts';
import { linesOf } from '../../platform/lines.ts';
import { pace } from '../../platform/pace.ts';

export const MOST_BYTES = 100 * 1024 * 1024;
/** Nightdesk's own export goes straight through to Postgres, and must import whatever its size. */
const MOST_BYTES_OF_EXPORT = 10 * MOST_BYTES;
export const MOST_TASKS = 250_000;
/** A line costs time even if it is blank. */
const BYTES_FOR_EACH_LINE = 20;
/** Of one task, which is held whole while it is read. */
export const MOST_BYTES_OF_TASK = MOST_BYTES / 10;
const PIECE = 256 * 1024;
/** A parser gets through this many characters in a few milliseconds, however short the rows. */
const PARSED_AT_ONCE = 16 * 1024;

export const fileArgument = () => z.object({ path: line(LIMITS.link), text: z.string().optional() });

/** A file, or a part of one. With no text it is a link, which was not followed. */
export type Piece = z.output<ReturnType<typeof fileArgument>>;

export const isOwnExport = (head: string) => /^\s*\{\s*"nightdesk"\s*:\s*\d/.test(head);

/** Escapes in JSON and YAML can spell what no text may hold. */
export const storable = (text: string) => text.replaceAll('\0', '\ufffd').toWellFormed();

export function occurrencesIn(text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

export const tooLarge = (name: string) =>
  new Refusal(
    'validation',
    `${name} has a task of over ${MOST_BYTES_OF_TASK / 1024 / 1024} MB, which is the limit. Shorten it.`,
  );

const badlyPacked = (why: string) =>
  new Refusal('validation', `packed must be lines of {path, text}, in gzip and then base64: ${why}.`);

async function* unpack(packed: Buffer): AsyncGenerator<Piece> {
  const text = createGunzip({ chunkSize: PIECE }).end(packed).setEncoding('utf8');
  try {
    for await (const lines of linesOf(text, {
      most: 8 * PIECE,
      refusal: () => new Error('a line is over 2 MB'),
    }))
      for (const json of lines) {
        const { path, text } = JSON.parse(json);
        if (typeof path !== 'string' || path.length > LIMITS.link || typeof (text ?? '') !== 'string')
          throw new Error('a line is something else');
        yield { path: storable(path), text: text ? storable(text) : undefined };
      }
  } catch (error) {
    throw badlyPacked(storable((error as Error).message));
  }
}

/** At least one slice, even of an empty text. */
function* slicesOf(text: string, length: number): Generator<string> {
  let from = 0;
  do {
    const end = boundary(text, from + length);
    yield text.slice(from, end);
    from = end;
  } while (from < text.length);
}

async function* cutUp(files: Piece[]): AsyncGenerator<Piece> {
  for (const { path, text = '' } of files)
    for (const slice of slicesOf(text, PIECE)) yield { path, text: slice };
}

/** Drops byte order marks, and makes every line end a line feed. */
async function* plain(pieces: AsyncIterable<Piece>): AsyncGenerator<Required<Piece>> {
  let last: Piece | undefined;
  for await (const piece of pieces) {
    await pace();
    const { path, text = '' } = piece;
    const skipped = last?.path === path ? last.text?.endsWith('\r') && '\n' : '\ufeff';
    yield { path, text: text.slice(Number(text[0] === skipped)).replace(/\r\n?/g, '\n') };
    last = piece;
  }
}

export class Upload {
  /** Of each file, in order. */
  readonly paths: string[] = [];
  /** How the first file begins. */
  head = '';
  lineEnds = 0;
  private readonly pieces: () => AsyncIterable<Required<Piece>>;

  private constructor(pieces: () => AsyncIterable<Piece>) {
    this.pieces = () => plain(pieces());
  }

  /** Looks through it once, so that too much is refused before any work is done. */
  static async open({ files, packed }: { files?: Piece[]; packed?: string }): Promise<Upload> {
    if (!files === !packed) throw new Refusal('validation', 'Give either files or packed.');
    const bytes = Buffer.from(packed ?? '', 'base64');
    const upload = new Upload(() => (files ? cutUp(files) : unpack(bytes)));
    let size = 0;
    let most = MOST_BYTES;
    for await (const { path, text } of upload.pieces()) {
      if (size === 0) {
        upload.head = text;
        if (isOwnExport(text)) most = MOST_BYTES_OF_EXPORT;
      }
      if (path !== upload.paths.at(-1)) upload.paths.push(path);
      // Even an empty piece takes time to read.
      size += Math.max(Buffer.byteLength(text), 100);
      upload.lineEnds += occurrencesIn(text, '\n');
      if (upload.lineEnds > most / BYTES_FOR_EACH_LINE)
        throw new Refusal(
          'validation',
          `An import takes ${most / BYTES_FOR_EACH_LINE} lines at most, and this has more. Import it in parts.`,
        );
      if (size > most || upload.paths.length > MOST_TASKS) {
        throw new Refusal(
          'validation',
          `An import takes ${most / 1024 / 1024} MB and ${MOST_TASKS} files at most, and this is more. Import it in parts.`,
        );
      }
    }
    return upload;
  }

  /** The text of one file. */
  async *text(wanted: string): AsyncGenerator<string> {
    let found = false;
    for await (const { path, text } of this.pieces()) {
      if (found && path !== wanted) return;
      found = path === wanted;
      if (!found) continue;
      for (const slice of slicesOf(text, PARSED_AT_ONCE)) {
        await pace();
        yield slice;
      }
    }
  }

  /** Its lines, a batch at a time. */
  lines(path: string): AsyncGenerator<string[]> {
    return linesOf(this.text(path), { most: MOST_BYTES_OF_TASK, refusal: () => tooLarge(path) });
  }

  /** Each file whole, for a format of many small ones. */
  async *files(): AsyncGenerator<Required<Piece>> {
    let file: Required<Piece> | undefined;
    for await (const piece of this.pieces()) {
      if (file?.path === piece.path) file.text += piece.text;
      else {
        if (file) yield file;
        file = piece;
      }
      if (file.text.length > MOST_BYTES_OF_TASK) throw tooLarge(file.path);
    }
    if (file) yield file;
  }
}
