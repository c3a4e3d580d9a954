import { randomUUID } from 'node:crypto';
import pg from 'pg';

export const urlOfDatabase = (url, name) => url.replace('/postgres?', `/${name}?`);

/** Runs one statement on a connection of its own, and returns the rows. */
export async function query(url, text, values = [], options = '') {
  const client = new pg.Client({ connectionString: url, options: `-c search_path=nightdesk ${options}` });
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** A new database in the cluster: a copy of the migrated one, or of `template0` for an empty one. */
export async function newDatabase(clusterUrl, template = 'migrated') {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(clusterUrl, `create database ${name} template ${template}`);
  return urlOfDatabase(clusterUrl, name);
}
