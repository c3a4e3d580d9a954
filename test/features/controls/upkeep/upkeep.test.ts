import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BATCH, RETENTION } from '../../../../src/features/controls/upkeep/retention.ts';
import { startServer, useServer } from '../../../support/server.ts';
import { ask, brief } from '../../../support/work.ts';

const METRICS_TOKEN = 'a-token-for-prometheus';
const server = useServer({ env: { METRICS_TOKEN } });

describe('retention', () => {
  const age = (table, { workspaceId }, days) =>
    server.sql(`update ${table} set at = at - make_interval(days => $2) where workspace_id = $1`, [
      workspaceId,
      days,
    ]);

  test('each table has a bound, or a reason that it is kept', async () => {
    const tables = await server.sql(`select tablename from pg_tables where schemaname = 'nightdesk'`);
    expect(Object.keys(RETENTION).sort(), 'See src/features/controls/upkeep/retention.ts').toEqual(
      tables.map(({ tablename }) => tablename).sort(),
    );
  });

  test.each(Object.entries(RETENTION).filter(([, rule]) => rule.expired))(
    'an index finds what has expired in %s',
    async (table, { expired }) => {
      const plan = await server.app.database.session((db) =>
        db.rows(sql`explain select from ${sql.id(table)} where ${expired}`),
      );
      expect(JSON.stringify(plan)).toMatch(new RegExp(`${table}_by_age.*Index Cond`));
    },
  );

  test('old changes go a batch at a time, the work stays, and a follower who missed some is told', async () => {
    const ada = await server.workspace();
    const task = await ada.queue('Old');
    const { next_cursor: behind } = await ada.get_activity();
    await ada.comment_on_task({ task, body: 'Kept' });
    await server.sql(
      `insert into events (workspace_id, type, actor_id, via, person_id)
       select $1, 'settings.updated', $2, 'api', $2 from generate_series(1, ${BATCH})`,
      [ada.workspaceId, ada.person.id],
    );
    const { next_cursor: abreast } = await ada.get_activity({ latest: true });
    await server.sweep();
    await age('feed_marks', ada, 399);
    await ada.add_task({ title: 'New' });
    const total = async () => (await ada.get_activity()).total;
    const before = await total();
    await server.sweep();
    expect(await total()).toBe(before);

    await age('feed_marks', ada, 2);
    await server.sweep();
    expect(await total()).toBe(before - BATCH);
    await server.sweep();
    expect((await ada.get_activity()).items).toMatchObject([{ title: 'New' }]);
    expect((await brief(ada, task)).thread).toMatchObject([{ body: 'Kept' }]);
    expect((await ada.get_activity({ since: abreast })).items).toHaveLength(1);
    expect(await ada.refused.get_activity({ since: behind })).toMatchObject({
      code: 'precondition_failed',
      details: { since: abreast },
    });

    const stream = await fetch(`${server.url}/api/v1/events?since=${behind}`, {
      headers: { authorization: `Bearer ${ada.key}` },
    });
    let heard = '';
    for await (const chunk of stream.body.pipeThrough(new TextDecoderStream())) {
      heard += chunk;
      if (heard.includes('changes')) break;
    }
    expect(heard.match(/(?<=event: )\w+/g)).toEqual(['ready', 'reset', 'changes']);

    // With nothing left, the feed still knows where it ends.
    const { next_cursor } = await ada.get_activity();
    await age('feed_marks', ada, 401);
    await server.sweep();
    expect(await ada.get_activity()).toEqual({ items: [], total: 0, next_cursor });
  });

  test('a change waits for a webhook that has yet to read it', async () => {
    const ada = await server.workspace();
    await ada.create_webhook({ url: 'http://127.0.0.1:1/hook' });
    await ada.queue('Unheard');
    const { total } = await ada.get_activity();
    await server.sweep();
    await age('feed_marks', ada, 401);
    await server.sweep();
    expect((await ada.get_activity()).total).toBe(total);
  });

  test('a follower of the call log is told too', async () => {
    const ada = await server.workspace();
    const agent = await ada.agent();
    await agent.whoami();
    const { next_cursor: since } = await ada.get_activity({ calls: true });
    await agent.whoami();
    const { next_cursor } = await ada.get_activity({ calls: true });
    await age('calls', ada, 91);
    await server.sweep();
    expect((await ada.refused.get_activity({ calls: true, since })).details).toEqual({ since: next_cursor });
    expect(await ada.get_activity({ calls: true })).toEqual({ items: [], total: 0, next_cursor });
  });
});

describe('/metrics', () => {
  const get = (url, token) =>
    fetch(`${url}/metrics`, { headers: token ? { authorization: `Bearer ${token}` } : {} });
  const scrape = async ({ url }) => (await get(url, METRICS_TOKEN)).text();
  async function started(options) {
    const other = await startServer(options);
    onTestFinished(other.stop);
    return other;
  }

  test("it takes its own token, not an owner's key, and is off without one", async () => {
    const { key } = await server.workspace();
    for (const token of [undefined, key, METRICS_TOKEN.slice(1)])
      expect((await get(server.url, token)).status).toBe(401);
    expect((await get(server.url, METRICS_TOKEN)).headers.get('content-type')).toMatch(/^text\/plain/);
    const off = await started({ env: { DATABASE_URL: server.databaseUrl } });
    expect((await get(off.url, METRICS_TOKEN)).status).toBe(404);
  });

  test("it counts calls, jobs and what waits, on a worker too, in nobody's words", async () => {
    const web = await started({ env: { METRICS_TOKEN } });
    await scrape(web);
    const ada = await web.workspace();
    const agent = await ada.agent('SECRET');
    await ada.queue('SECRET');
    await ask(agent, await ada.queue('SECRET'));
    await agent.refused.get_task({ task: 9 });
    await agent.refused.SECRET();

    const text = await scrape(web);
    expect(text).not.toContain('SECRET');
    expect(text.split('\n')).toEqual(
      expect.arrayContaining([
        'nightdesk_call_seconds_count{operation="add_task",outcome="ok"} 2',
        'nightdesk_call_seconds_count{operation="get_task",outcome="not_found"} 1',
        'nightdesk_pool_connections{state="waiting"} 0',
        'nightdesk_database_up 1',
        'nightdesk_ready_tasks 1',
        'nightdesk_open_decisions 1',
        'nightdesk_outbox_jobs{job="deliver-decision"} 1',
        expect.stringMatching(/^nightdesk_outbox_oldest_seconds{job="deliver-decision"} \d/),
        expect.stringMatching(/^process_resident_memory_bytes \d/),
      ]),
    );

    const env = { METRICS_TOKEN, WORKER_PORT: '0', DATABASE_URL: web.databaseUrl };
    const worker = await started({ web: false, worker: true, env });
    expect((await fetch(`${worker.url}/readyz`)).status).toBe(200);
    await expect
      .poll(() => scrape(worker))
      .toContain('nightdesk_job_seconds_count{job="deliver-decision",outcome="ok"} 1');
    expect(await scrape(web)).not.toContain('nightdesk_outbox_jobs{');
  });
});
