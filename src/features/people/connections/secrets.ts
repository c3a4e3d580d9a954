import { generateKeyPairSync, type webcrypto } from 'node:crypto';
import { sql } from 'kysely';
import type { Session } from '../../../platform/postgres/session.ts';
import { newSecret } from '../access/secrets.ts';

/** The provider's keys. The first process to ask makes them, and all get the same. */
export async function providerSecrets(db: Session) {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const { signing_key, cookie_key } = await db.row(sql<{ signing_key: string; cookie_key: string }>`
    insert into oauth_secrets (signing_key, cookie_key)
    values (${JSON.stringify(privateKey.export({ format: 'jwk' }))}, ${newSecret()})
    on conflict (only_row) do update set only_row = true
    returning signing_key, cookie_key`);
  return { signingKey: JSON.parse(signing_key) as webcrypto.JsonWebKey, cookieKey: cookie_key };
}
