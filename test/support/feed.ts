import { ByWorkspace } from '../../workers/by-workspace.ts';
import { followFeed } from '../../workers/follow-feed.ts';

/** Has each webhook collect its messages, as a worker would. */
export async function collectMessages({ app }) {
  const following = new ByWorkspace();
  await followFeed(app, following);
  await following.finished();
}
