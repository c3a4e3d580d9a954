import type { App } from '../src/app.ts';
import { webhooksBehind, workspacesToFollow } from '../src/features/notifications/index.ts';
import { collectForWebhook } from '../src/features/notifications/operations.ts';
import type { ByWorkspace } from './by-workspace.ts';

export const FEED_TOPIC = 'webhook-feed';

/** Takes each webhook one stretch further along its workspace's feed, and signals if any is still behind. */
export async function followFeed(app: App, workspaces: ByWorkspace): Promise<boolean> {
  const { database, pipeline, signals } = app;
  async function follow(workspaceId: number): Promise<void> {
    const system = await pipeline.authenticate({ kind: 'system', workspaceId }, 'system');
    let behind = false;
    for (const { id } of await database.session((db) => webhooksBehind(db, workspaceId), system)) {
      // The pipeline logs a failure, and one webhook's must not hold up the next.
      const { more } = await pipeline.call(system, collectForWebhook, { id }).catch(() => ({ more: false }));
      behind ||= more;
    }
    // Once this turn has ended, so that the next one is not passed over.
    if (behind) setImmediate(() => signals.wakeHere(FEED_TOPIC));
  }
  for (const { workspace_id: id } of await database.session(workspacesToFollow))
    await workspaces.run(id, () => follow(id).catch((error) => pipeline.refusalFor(error)));
  return false;
}
