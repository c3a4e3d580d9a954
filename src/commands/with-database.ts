import type { Log } from '../platform/log.ts';
import { runningCluster, startCluster } from '../platform/postgres/cluster.ts';
import type { Settings } from '../platform/settings.ts';

/** Gives `work` the database's address. The private Postgres is started for the while if no server is running it. */
export async function withDatabase<Result>(
  settings: Settings,
  log: Log,
  work: (url: string) => Promise<Result>,
): Promise<Result> {
  const url = settings.DATABASE_URL ?? (await runningCluster(settings.NIGHTDESK_HOME));
  if (url) return work(url);
  const cluster = await startCluster(settings.NIGHTDESK_HOME, log).catch(async (error) => {
    // A server was restarting it, and has done so meanwhile.
    const url = await runningCluster(settings.NIGHTDESK_HOME);
    if (!url) throw error;
    return { url, stop: async () => {} };
  });
  return work(cluster.url).finally(cluster.stop);
}
