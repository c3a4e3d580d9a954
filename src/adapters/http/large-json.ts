// Parses a large body as it arrives. JSON.parse would hold the bytes and the text beside the value, and block other calls.
import type { IncomingMessage } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { JSONParser, TokenType } from '@streamparser/json';
import { Refusal } from '../../core/errors.ts';

/** A value takes far more memory than its bytes. The largest call, an import of 250,000 files, has three for each. */
const MOST_VALUES = 800_000;
const BEGINS_VALUE = new Set([TokenType.LEFT_BRACE, TokenType.LEFT_BRACKET, TokenType.COMMA]);

export const tooLarge = (limit: number) =>
  new Refusal(
    'validation',
    `The request is larger than ${limit / 1024 / 1024} MB, which is the limit. Send less at a time.`,
  );

export const notJson = (error: unknown) =>
  new Refusal(
    'validation',
    `The request's body is not JSON in UTF-8: ${(error as Error).message.slice(0, 300).toWellFormed()}.`,
  );

const tooManyValues = () =>
  new Refusal(
    'validation',
    `The request has more than ${MOST_VALUES} values, which is the limit. Send less at a time.`,
  );

export async function parseLargeJson(request: IncomingMessage, limit: number): Promise<unknown> {
  const parser = new JSONParser({ paths: ['$'], stringBufferSize: 64 * 1024 });
  // The parser would let bytes through that are not UTF-8.
  const utf8 = new TextDecoder('utf-8', { fatal: true });
  let [bytes, values] = [0, 0];
  let parsed: unknown;
  parser.onToken = ({ token }) => {
    if (BEGINS_VALUE.has(token) && ++values > MOST_VALUES) throw tooManyValues();
  };
  parser.onValue = ({ value }) => {
    parsed = value;
  };
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > limit) throw tooLarge(limit);
    try {
      utf8.decode(chunk, { stream: true });
      parser.write(chunk);
    } catch (error) {
      throw error instanceof Refusal ? error : notJson(error);
    }
    await setImmediate();
  }
  if (values > 0 && !parser.isEnded) throw notJson(new Error('it ends too soon'));
  return parsed;
}
