// JSON that may be too large to parse at once, or to hold.
import { Tokenizer, TokenParser, TokenType } from '@streamparser/json';
import { Refusal } from '../../../core/errors.ts';
import { MOST_BYTES_OF_TASK, occurrencesIn, storable, tooLarge } from '../upload.ts';

const DEEPEST = 64;

export const tooDeep = (name: string) =>
  new Refusal('validation', `${name} is nested more than ${DEEPEST} deep, which no list of tasks is.`);

export const notJson = (name: string, error: unknown) =>
  new Refusal(
    'validation',
    `${name} is not valid JSON: ${storable((error as Error).message).slice(0, 200)}.`,
  );

export const isTooDeep = (value: unknown, room = DEEPEST): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (room === 0 || Object.values(value).some((item) => isTooDeep(item, room - 1)));

/** Keeps numbers as they were written, so that the id 3.10 is not 3.1. */
class NumbersAsText extends Tokenizer {
  protected override parseNumber(written: string): number {
    return written.replace(/\.0$/, '') as unknown as number;
  }
}

const lineEndsIn = (text: string) => occurrencesIn(text, '\n');

export interface Found {
  /** The keys that lead to it. */
  under: (string | number | undefined)[];
  value: unknown;
}

/** The values at `paths` (such as `$.tasks.*`), a batch for each piece of the text. */
export async function* valuesIn(
  name: string,
  pieces: AsyncIterable<string>,
  { paths, numbersAsText = false }: { paths: string[]; numbersAsText?: boolean },
): AsyncGenerator<Found[]> {
  const tokenizer = new (numbersAsText ? NumbersAsText : Tokenizer)({ stringBufferSize: 64 * 1024 });
  const parser = new TokenParser({ paths, keepStack: false });
  const found: Found[] = [];
  // In bytes: where the last token began, where the last value ended, and where the present piece begins.
  let [depth, atToken, atValue, atPiece, line] = [0, 0, 0, 0, 1];
  tokenizer.onToken = (token) => {
    if (token.token === TokenType.LEFT_BRACE || token.token === TokenType.LEFT_BRACKET) depth++;
    if (token.token === TokenType.RIGHT_BRACE || token.token === TokenType.RIGHT_BRACKET) depth--;
    if (depth > DEEPEST) throw tooDeep(name);
    atToken = token.offset;
    parser.write(token);
  };
  parser.onValue = ({ value, key, stack }) =>
    void found.push({ under: [...stack.slice(1).map((above) => above.key), key], value });
  for await (const piece of pieces) {
    const bytes = Buffer.from(piece);
    try {
      tokenizer.write(bytes);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const before = bytes.subarray(0, Math.max(0, atToken - atPiece)).toString();
      const cause = (error as Error).message.replace(/ (at chunk position|in state) .*/, '');
      throw notJson(`${name}, near line ${line + lineEndsIn(before)},`, new Error(cause));
    }
    atPiece += bytes.length;
    line += lineEndsIn(piece);
    if (found.length > 0) atValue = atPiece;
    if (atPiece - atValue > MOST_BYTES_OF_TASK) throw tooLarge(name);
    yield found.splice(0);
  }
  if (!parser.isEnded) throw notJson(name, new Error('it ends too soon'));
}
