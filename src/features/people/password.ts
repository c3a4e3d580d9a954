import { randomBytes, type ScryptOptions, scrypt, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import { z } from 'zod';
import { Refusal } from '../../core/errors.ts';

const SHORTEST = 10;
const LONGEST = 500;
/** 32 MB for each hash. The cost is stored with it, so it can be raised without locking anyone out. */
const COST = { N: 2 ** 15, r: 8, p: 3 };
const HASH_BYTES = 32;

const derive = promisify<string, Buffer, number, ScryptOptions, Buffer>(scrypt);

const pack = (salt: Buffer, hash: Buffer) =>
  ['scrypt', COST.N, COST.r, COST.p, salt.toString('base64url'), hash.toString('base64url')].join('$');

/** Takes as long to check as a real one, and no password fits it. */
export const DECOY_HASH = pack(randomBytes(16), randomBytes(HASH_BYTES));

/** Keeps its text in a private field, which JSON leaves out: no log, event or idempotency hash can hold it. */
class Password {
  readonly #text: string;

  constructor(text: string) {
    // Keyboards differ in how they compose the same characters.
    this.#text = text.normalize('NFKC');
  }

  /** What to store, if it is long enough to be chosen. */
  async hash(): Promise<string> {
    if ([...this.#text].length < SHORTEST) {
      throw new Refusal('validation', `password is too short: it needs ${SHORTEST} characters at least.`, {
        arguments: ['password'],
      });
    }
    const salt = randomBytes(16);
    return pack(salt, await this.#derive(salt, COST));
  }

  async fits(stored: string): Promise<boolean> {
    const [, N, r, p, salt = '', hash = ''] = stored.split('$');
    const mine = await this.#derive(Buffer.from(salt, 'base64url'), {
      N: Number(N),
      r: Number(r),
      p: Number(p),
    });
    return timingSafeEqual(mine, Buffer.from(hash, 'base64url'));
  }

  #derive(salt: Buffer, cost: typeof COST): Promise<Buffer> {
    return derive(this.#text, salt, HASH_BYTES, { ...cost, maxmem: 256 * cost.N * cost.r });
  }
}

export const password = () =>
  z
    .string()
    .max(LONGEST)
    .transform((text) => new Password(text));

export type { Password };
