import { sql } from 'kysely';
import type { App } from '../src/app.ts';
import type { ByWorkspace } from './by-workspace.ts';

/** Does all that time has made due: finds it with one query, then acts through operations, as the system. */
export async function sweep({ database, pipeline, sweeps }: App, workspaces: ByWorkspace): Promise<boolean> {
  const each = sweeps.map(
    ({ due }, index) => sql`select distinct ${index}::integer as sweep, workspace_id from (${due}) due`,
  );
  const due = await database.session((db) =>
    db.rows(sql<{ sweep: number; workspace_id: number }>`${sql.join(each, sql` union all `)}`),
  );
  for (const [workspaceId, own] of Map.groupBy(due, (row) => row.workspace_id)) {
    await workspaces.run(workspaceId, async () => {
      const system = await pipeline.authenticate({ kind: 'system', workspaceId }, 'system');
      for (const { sweep } of own) {
        const { operation } = sweeps[sweep] ?? {};
        // The pipeline logs a failure, and one sweep's must not hold up the next.
        if (operation) await pipeline.call(system, operation, {}).catch(() => {});
      }
    });
  }
  return false;
}
