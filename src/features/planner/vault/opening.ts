// A note's opening section: what stands after its properties and its title, and before its next heading.
import { Refusal } from '../../../core/errors.ts';

/** A byte order mark, properties, a title and blank lines. Read as Latin-1, so that an index is a byte's. */
const HEAD =
  /^(?:\xef\xbb\xbf)?(?:---[ \t]*\r?\n(?:[^\n]*\n)*?---[ \t]*(?:\r?\n|$))?(?:[ \t]*\r?\n)*(?:#[ \t][^\n]*(?:\n|$)(?:[ \t]*\r?\n)*)?/;

function bounds(bytes: Buffer): { start: number; end: number } {
  const text = bytes.toString('latin1');
  const start = HEAD.exec(text)?.[0].length ?? 0;
  let end = start;
  let at = start;
  let fence = '';
  for (const line of text.slice(start).split('\n')) {
    if (!fence && /^ {0,3}#{1,6}([ \t\r]|$)/.test(line)) break;
    const marks = /^ {0,3}(`{3,}|~{3,})/.exec(line)?.[1];
    if (marks?.startsWith(fence)) fence = fence ? '' : marks;
    if (/[^ \t\r]/.test(line)) end = at + line.replace(/\r$/, '').length;
    at += line.length + 1;
  }
  return { start, end };
}

export function openingOf(bytes: Buffer): string {
  const { start, end } = bounds(bytes);
  return bytes.toString('utf8', start, end).replaceAll('\r\n', '\n');
}

/** The note with another opening section, in its own line ends. Every other byte stays. */
export function withOpening(bytes: Buffer, given: string): Buffer {
  const text = given
    .replace(/\r\n?/g, '\n')
    .replace(/^\s*\n/, '')
    .trimEnd();
  const { start, end } = bounds(bytes);
  const newline = bytes.includes('\r\n') ? '\r\n' : '\n';
  const [before, after] = [bytes.subarray(0, start), bytes.subarray(end)];
  // Where there was no section, it needs lines of its own.
  const lead = text && /[^\n\xbf]$/.test(before.toString('latin1')) ? newline : '';
  const trail = text && start === end && after.length > 0 ? newline.repeat(2) : '';
  const next = Buffer.concat([before, Buffer.from(lead + text.replaceAll('\n', newline) + trail), after]);
  if (openingOf(next) === text) return next;
  throw new Refusal(
    'validation',
    "The description is a note's opening section, so it can hold no heading, properties or unclosed code block. Leave those out.",
  );
}
