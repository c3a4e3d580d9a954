// Parses a large body as it arrives. JSON.parse would hold the bytes and the text beside the value, and block other calls.
import type { IncomingMessage } from 'node:http';
import { JSONParser, TokenType } from '@streamparser/json';
import { Refusal } from '../../core/errors.ts';
import { LIMITS } from '../../core/fields.ts';
import { pace } from '../../platform/pace.ts';

/** A value takes far more time and memory than its bytes. An import of 250,000 files has three for each. */
const MOST_VALUES = { ordinary: 50_000, large: 800_000 };
/** The parser gets through this many bytes in a millisecond or two, however small the values. */
const PARSED_AT_ONCE = 4096;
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

const tooManyValues = (most: number) =>
  new Refusal(
    'validation',
    `The request has more than ${most} values, which is the limit. Send less at a time.`,
  );

export async function parseLargeJson(request: IncomingMessage, limit: number): Promise<unknown> {
  const parser = new JSONParser({ paths: ['$'], stringBufferSize: 64 * 1024 });
  // The parser would let bytes through that are not UTF-8.
  const utf8 = new TextDecoder('utf-8', { fatal: true });
  const most = MOST_VALUES[limit > LIMITS.requestBytes ? 'large' : 'ordinary'];
  let [bytes, values] = [0, 0];
  let parsed: unknown;
  parser.onToken = ({ token }) => {
    if (BEGINS_VALUE.has(token) && ++values > most) throw tooManyValues(most);
  };
  parser.onValue = ({ value }) => {
    parsed = value;
  };
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > limit) throw tooLarge(limit);
    try {
      utf8.decode(chunk, { stream: true });
      for (let at = 0; at < chunk.length; at += PARSED_AT_ONCE) {
        await pace();
        parser.write(chunk.subarray(at, at + PARSED_AT_ONCE));
      }
    } catch (error) {
      throw error instanceof Refusal ? error : notJson(error);
    }
  }
  if (values > 0 && !parser.isEnded) throw notJson(new Error('it ends too soon'));
  return parsed;
}
