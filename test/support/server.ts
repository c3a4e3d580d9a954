import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CompiledQuery } from 'kysely';
import { afterAll, afterEach, beforeAll, expect, inject } from 'vitest';
import { checkInvariants } from '../../src/features/controls/upkeep/invariants.ts';
import { issuePersonalKey } from '../../src/features/people/access/keys.ts';
import { makeSignInLink } from '../../src/features/people/access/sign-in.ts';
import { actFor, addPerson, createWorkspace } from '../../src/features/people/access/workspaces.ts';
import { createLog } from '../../src/platform/log.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { serve } from '../../src/serve.ts';
import { ByWorkspace } from '../../workers/by-workspace.ts';
import { sweep } from '../../workers/sweep.ts';
import { restClient } from './client.ts';
import { newDatabase } from './postgres.ts';

/** A zone whose clocks show `hour` now, so that no test depends on when it runs. */
export function zoneWhereItIs(hour) {
  const offset = ((hour - new Date().getUTCHours() + 36) % 24) - 12;
  return `Etc/GMT${offset > 0 ? '-' : '+'}${Math.abs(offset)}`;
}

/** A real server in this process, on a database of its own unless `env` names one. */
export async function startServer({ env = {}, web = true, worker = false, webRoot } = {}) {
  const databaseUrl = env.DATABASE_URL ?? (await newDatabase(inject('postgres')));
  const home = join(tmpdir(), `nightdesk-unused-${randomUUID()}`);
  const settings = readSettings({ PORT: '0', NIGHTDESK_HOME: home, DATABASE_URL: databaseUrl, ...env });
  const { app, port, stop } = await serve(
    settings,
    { web, worker },
    createLog(process.env.LOG_LEVEL ?? env.LOG_LEVEL ?? 'error'),
    webRoot,
  );
  const url = `http://127.0.0.1:${port}`;

  async function personClient(db, person, workspaceId) {
    const { key } = await actFor(db, { personId: person.id, url }, (ctx) => issuePersonalKey(ctx, 'Tests'));
    const client = restClient(url, key, {
      person,
      workspaceId,
      /** A new key for this person's agent of that name. */
      async agent(name = 'claude', options = {}) {
        const { key, id } = await client.create_key({
          name,
          ...(person.role === 'owner' && { rate_limit: 0 }),
          ...options,
        });
        return restClient(url, key, { id });
      },
      /** Another person in the same workspace. */
      member: (name, role = 'member') =>
        app.database.transaction(async (db) => {
          const email = `${name}@example.com`;
          return personClient(
            db,
            await addPerson(db, { workspace_id: workspaceId, name, email, role }),
            workspaceId,
          );
        }),
      /** A link that signs this person in once. It replaces their earlier one. */
      signInLink: () =>
        app.database.transaction((db) =>
          actFor(db, { personId: person.id, url }, async (ctx) => makeSignInLink(ctx)),
        ),
      /** Adds a task for agents, and returns its ref. */
      queue: async (title, fields = {}) =>
        (await client.add_task({ title, assignee: 'agent', ...fields })).task.ref,
    });
    return client;
  }

  return {
    app,
    url,
    databaseUrl,
    stop,
    sql: (text, values = []) =>
      app.database.session(async (db) => (await db.executeQuery(CompiledQuery.raw(text, values))).rows),
    async sweep() {
      const workspaces = new ByWorkspace();
      await sweep(app, workspaces);
      await workspaces.finished();
    },
    breaches: () => app.database.session(checkInvariants),
    /** A fresh workspace, in the middle of its afternoon. Returns its owner's client. */
    workspace: ({ timezone = zoneWhereItIs(15), email = 'ada@example.com' } = {}) =>
      app.database.transaction(async (db) => {
        const { workspace, person } = await createWorkspace(db, {
          name: 'Shop',
          owner: 'Ada',
          email,
          timezone,
        });
        return personClient(db, person, workspace.id);
      }),
  };
}

/** A server for all the tests of a file. The invariants are checked after each of them. */
export function useServer(options) {
  const server = {};
  beforeAll(async () => void Object.assign(server, await startServer(options)));
  afterEach(async () => expect(await server.breaches()).toEqual([]));
  afterAll(() => server.stop());
  return server;
}
