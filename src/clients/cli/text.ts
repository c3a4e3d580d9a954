// Text for a terminal.
import { styleText } from 'node:util';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';

/** What a terminal would obey: control characters but the line feed, and overrides of text direction. */
const UNSAFE = /[^\P{Cc}\n]|[\u2028-\u202e\u2066-\u2069]/gu;

/** Shows control characters as their pictures (␛), so that no one's text can move the cursor or hide. */
export const harmless = (text: string) =>
  text
    .replaceAll('\r\n', '\n')
    .replaceAll('\t', '    ')
    .replace(UNSAFE, (unsafe) => (unsafe < ' ' ? String.fromCharCode(0x2400 + unsafe.charCodeAt(0)) : '�'));

/** A result with every text in it harmless. Views get only this, so none can forget. */
export const disarmed = <Value>(result: Value): Value =>
  JSON.parse(JSON.stringify(result), (_, value) => (typeof value === 'string' ? harmless(value) : value));

/** `styleText` leaves the text plain unless stdout is a terminal that takes colour. */
const style = (format: Parameters<typeof styleText>[0]) => (text: string) => styleText(format, text);

export const bold = style('bold');
export const dim = style('dim');
export const good = style('green');
export const alert = style('yellow');

/** A pipe has no width, and gets whole lines. */
export const screenWidth = () => process.stdout.columns || Number.POSITIVE_INFINITY;

const READING_WIDTH = 100;

export const agentMark = (byAgent: boolean | undefined) => (byAgent ? '[agent] ' : '');

export const oneLine = (text: string) => text.replaceAll('\n', ' ');

export const words = (name: string) => name.replace(/[_.]/g, ' ');

type Part = string | false | 0 | null | undefined;

export const joined = (separator: string, parts: Part[]) => parts.filter(Boolean).join(separator);
export const lines = (...parts: Part[]) => joined('\n', parts);
export const paragraphs = (...parts: Part[]) => joined('\n\n', parts);

/** `text` wrapped to the screen, with `first` before its first line and `rest` before the others. */
export function hanging(first: string, text: string, rest = ' '.repeat(stringWidth(first))): string {
  const room = Math.max(10, Math.min(screenWidth(), READING_WIDTH) - stringWidth(first));
  const fold = (line: string) => {
    if (!process.stdout.columns || stringWidth(line) <= room) return [line];
    const indent = /^ {0,8}/.exec(line)?.[0] ?? '';
    return wrapAnsi(line, room - indent.length, { hard: true })
      .split('\n')
      .map((piece) => indent + piece);
  };
  return text
    .split('\n')
    .flatMap(fold)
    .map((line, index) => ((index === 0 ? first : rest) + line).trimEnd())
    .join('\n');
}

export const wrapped = (text: string) => hanging('', text);

/** Someone's text, behind a bar, so that no line of it can pass for the CLI's own. */
export const quoted = (text: string) => hanging(dim('│ '), text, dim('│ '));

export const section = (heading: string, body: Part) => body && lines(bold(heading), body);

/** `YYYY-MM-DD HH:MM` on this machine's clock. */
export function localTime(instant: string): string {
  const at = new Date(instant);
  return new Date(at.getTime() - at.getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 16)
    .replace('T', ' ');
}
