// Limits guessing, and what strangers may ask, for all processes together.
import { sql } from 'kysely';
import { Refusal } from '../../core/errors.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { hashOf } from './access/secrets.ts';

const WINDOW_MINUTES = 15;

interface Limit {
  bucket: string;
  most: number;
}

export const byAddress = (address: string): Limit => ({ bucket: hashOf(`address ${address}`), most: 50 });

/** An email is counted whether or not anyone has it, so the limit does not tell. */
export const byAccount = (name: string): Limit => ({ bucket: hashOf(`account ${name}`), most: 10 });

async function take(database: Database, { bucket, most }: Limit, what = 'failed attempts'): Promise<void> {
  const [, { count, seconds }] = await database.session((db) =>
    Promise.all([
      db.rows(sql`
        delete from attempts where bucket = any(array(
          select bucket from attempts where resets_at <= now() limit 20 for update skip locked))`),
      db.row(sql<{ count: number; seconds: number }>`
        insert into attempts as a values (${bucket}, 1, now() + make_interval(mins => ${WINDOW_MINUTES}))
        on conflict (bucket) do update set
          count = case when a.resets_at > now() then least(a.count, ${most}) + 1 else 1 end,
          resets_at = case when a.resets_at > now() then a.resets_at else excluded.resets_at end
        returning count, ceil(extract(epoch from resets_at - now())) as seconds`),
    ]),
  );
  if (count <= most) return;
  throw new Refusal(
    'rate_limited',
    `There have been too many ${what}. Try again in ${Math.ceil(seconds / 60)} min.`,
    { retry_after_seconds: seconds },
  );
}

/** Counts a request that needs no credential, whatever comes of it. */
export const countRequest = (database: Database, kind: string, address: string, most: number) =>
  take(database, { bucket: hashOf(`${kind} ${address}`), most }, `${kind} requests from this address`);

/**
 * Runs `guess`, which is wrong if it throws or `wasRight` says so. Only wrong guesses use up a limit,
 * but each is counted first and forgiven after, so that guesses sent together cannot slip past.
 */
export async function limited<Result>(
  database: Database,
  limits: Limit[],
  guess: () => Promise<Result>,
  wasRight: (result: Result) => boolean = () => true,
): Promise<Result> {
  for (const limit of limits) await take(database, limit);
  const result = await guess();
  if (!wasRight(result)) return result;
  for (const { bucket, most } of limits) {
    await database.session((db) =>
      db.rows(
        sql`update attempts set count = greatest(least(count, ${most}) - 1, 0) where bucket = ${bucket}`,
      ),
    );
  }
  return result;
}
