import type { App } from '../src/app.ts';
import { collectForWebhook, webhooksBehind } from '../src/features/webhooks/index.ts';

/** Takes each webhook one stretch further along its workspace's feed, and says whether any is still behind. */
export async function followFeed({ database, pipeline }: App): Promise<boolean> {
  let behind = false;
  for (const { id, workspace_id: workspaceId } of await database.session(webhooksBehind)) {
    const system = await pipeline.authenticate({ kind: 'system', workspaceId }, 'system');
    // The pipeline logs a failure, and one webhook's must not hold up the next.
    const { more } = await pipeline.call(system, collectForWebhook, { id }).catch(() => ({ more: false }));
    behind ||= more;
  }
  return behind;
}
