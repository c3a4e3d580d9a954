// Loads a backup in one transaction: the schema as it was then, the rows, and then the migrations since.
import { pipeline } from 'node:stream/promises';
import { runMigrations } from 'bullmq';
import pg from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import { linesOf } from '../lines.ts';
import { SetupError } from '../setup-error.ts';
import { countWorkspaces, END, FORMAT_VERSION, type Head, listOf, SETTINGS } from './backup.ts';
import { SCHEMA } from './database.ts';
import { applyMigrations, connect, JOBS_SCHEMA, MIGRATION_LOCK } from './migrate.ts';

function reader(text: AsyncIterable<string>) {
  const batches = linesOf(text);
  let lines: string[] = [];
  async function fill(): Promise<boolean> {
    while (lines.length === 0) {
      const { done, value } = await batches.next();
      if (done) return false;
      lines = value;
    }
    return true;
  }
  return {
    line: async () => ((await fill()) ? lines.shift() : undefined),
    async *table() {
      for (let end = -1; end === -1; ) {
        if (!(await fill())) throw new Error('it ends too soon');
        end = lines.indexOf(END);
        const rows = lines.splice(0, end === -1 ? lines.length : end);
        if (rows.length > 0) yield `${rows.join('\n')}\n`;
      }
      lines.shift();
    },
  };
}

async function checkIdle(client: pg.Client, replace: boolean): Promise<void> {
  const { rowCount } = await client.query(
    `select from pg_stat_activity where datname = current_database() and application_name = 'nightdesk'`,
  );
  if (rowCount)
    throw new SetupError('A Nightdesk server is using this database. Stop it, and restore again.');
  if (!replace && (await countWorkspaces(client)) > 0)
    throw new SetupError(
      'This database has workspaces, which a restore would discard. To do that, add --replace.',
    );
}

/** Does `load` with the foreign keys off, so that tables can come in any order. Putting them back checks every row. */
async function withoutForeignKeys(client: pg.Client, load: () => Promise<void>): Promise<void> {
  const { rows } = await client.query(`
    select string_agg(format('alter table %s drop constraint %I', conrelid::regclass, conname), ';') as off,
      string_agg(format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)), ';') as back
    from pg_constraint where connamespace = '${SCHEMA}'::regnamespace and contype = 'f'`);
  await client.query(rows[0].off);
  await load();
  await client.query(rows[0].back);
}

/** `text` is the backup, out of its gzip. Returns when it was made, and how many workspaces it has. */
export async function restore(url: string, text: AsyncIterable<string>, { replace = false } = {}) {
  const backup = reader(text);
  const head: Head = JSON.parse((await backup.line()) ?? '');
  if (head.nightdesk_backup > FORMAT_VERSION)
    throw new SetupError('A newer Nightdesk made this backup. Upgrade this one.');
  if (head.nightdesk_backup !== FORMAT_VERSION) throw new Error('it does not begin as one does');
  await using client = await connect(url);
  await client.query(`begin; ${SETTINGS}; select pg_advisory_xact_lock(${MIGRATION_LOCK})`);
  await checkIdle(client, replace);
  // The queue holds only ids, and is filled again from the outbox.
  await client.query(`drop schema if exists ${SCHEMA}, ${JOBS_SCHEMA} cascade`);
  await applyMigrations(client, head.migrations);
  await withoutForeignKeys(client, async () => {
    for (const table of head.tables) {
      await client.query(`truncate ${pg.escapeIdentifier(table.name)}`);
      await pipeline(backup.table(), client.query(copyFrom(`copy ${listOf(table)} from stdin`)));
    }
  });
  // Reading to the end is also what checks the gzip's checksum.
  if ((await backup.line()) !== undefined) throw new Error('it goes on past its end');
  for (const { name, last } of head.sequences)
    await client.query('select setval(quote_ident($1), $2)', [name, last]);
  await client.query(`analyze ${head.tables.map(({ name }) => pg.escapeIdentifier(name)).join()}`);
  await applyMigrations(client);
  const workspaces = await countWorkspaces(client);
  await client.query('commit');
  await runMigrations(client, JOBS_SCHEMA);
  return { workspaces, madeAt: head.made_at };
}
