// The provider's storage, on Postgres. A grant's id is that of its connection's key.
import { type Adapter, type AdapterFactory, type AdapterPayload, errors } from 'oidc-provider';
import type { App } from '../../app.ts';
import {
  consumeRecord,
  deleteRecord,
  endConnection,
  findRecord,
  saveRecord,
} from '../../features/people/index.ts';

/** How long a registration or a grant is kept if no token ever comes of it. */
const UNUSED_SECONDS = 24 * 60 * 60;

const nothing = async () => undefined;

/** The provider's own sessions are never kept, so every request goes to the consent page and Nightdesk's sign-in. */
const FORGETFUL: Adapter = {
  upsert: nothing,
  find: nothing,
  findByUid: nothing,
  findByUserCode: nothing,
  consume: nothing,
  destroy: nothing,
  // Tokens count only while their key is live, and destroying the grant revokes that.
  revokeByGrantId: nothing,
};

function records(app: App, kind: string): Adapter {
  const { database } = app;
  return {
    ...FORGETFUL,
    upsert: (id, { jti: _, ...payload }, seconds) =>
      database.transaction((db) =>
        saveRecord(db, {
          kind,
          id,
          payload,
          seconds: kind === 'Client' || kind === 'Grant' ? UNUSED_SECONDS : (seconds as number),
          keyId: kind === 'Grant' ? id : payload.grantId,
          audience: payload.aud as string | undefined,
        }),
      ),
    async find(id) {
      const found = await database.session((db) => findRecord(db, { kind, id }));
      if (!found) return undefined;
      const payload: AdapterPayload = { ...found.payload, jti: id };
      // The provider looks for expiry first, and would let a late replay off without revoking anything.
      return found.consumed ? { ...payload, consumed: true, exp: undefined } : payload;
    },
    async consume(id) {
      const used = await database.session((db) => consumeRecord(db, { kind, id }));
      if (used?.in_time) return;
      if (used) await endConnection(app, used.key_id);
      throw new errors.InvalidGrant('already used');
    },
    destroy: (id) =>
      kind === 'Grant' ? endConnection(app, id) : database.session((db) => deleteRecord(db, { kind, id })),
  };
}

export const storage =
  (app: App): AdapterFactory =>
  (kind) =>
    kind === 'Session' ? FORGETFUL : records(app, kind);
