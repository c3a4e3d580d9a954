// Starts one process of Nightdesk, and stops it again in the opposite order.
import { join } from 'node:path';
import { startWorkers } from '../workers/main.ts';
import { listen } from './adapters/http/listen.ts';
import { routes, watched } from './adapters/http/routes.ts';
import { type App, createApp } from './app.ts';
import { resetConnection } from './features/notifications/index.ts';
import type { Log } from './platform/log.ts';
import { packageRoot } from './platform/package.ts';
import { startCluster } from './platform/postgres/cluster.ts';
import { migrate } from './platform/postgres/migrate.ts';
import type { Settings } from './platform/settings.ts';

export interface Roles {
  web?: boolean;
  worker?: boolean;
}

export interface Running {
  app: App;
  /** A worker has one only with WORKER_PORT. */
  port: number | undefined;
  stop(): Promise<void>;
}

/** `webRoot` is the folder that the Control Room was built into. */
export async function serve(
  settings: Settings,
  roles: Roles,
  log: Log,
  webRoot = join(packageRoot, 'dist/web'),
): Promise<Running> {
  const stops: (() => Promise<unknown>)[] = [];
  const stop = async () => {
    for (const step of stops.splice(0).reverse()) await step();
  };
  try {
    let databaseUrl = settings.DATABASE_URL;
    if (!databaseUrl) {
      const cluster = await startCluster(settings.NIGHTDESK_HOME, log);
      stops.push(cluster.stop);
      databaseUrl = cluster.url;
    }
    await migrate(databaseUrl);

    // Bolt is slow to load, so a server without Slack never does. No request may arrive while it loads.
    const slackAdapter =
      roles.web && settings.SLACK_BOT_TOKEN ? await import('./adapters/slack/receive.ts') : undefined;

    // The port comes first, because links need it and PORT=0 leaves the choice to the system.
    const http = roles.web ? await listen(settings) : undefined;
    const app = createApp({ ...settings, PORT: http?.port ?? settings.PORT }, databaseUrl, log);
    stops.push(
      () => Promise.all([app.database.close(), app.bulkDatabase.close()]),
      () => app.calls.flush(),
      () => app.signals.close(),
    );
    if (http) {
      const slack = slackAdapter?.receiveFromSlack(app);
      if (slack) stops.push(slack.stop);
      const stopping = new AbortController();
      http.serve(routes(app, { slack: slack?.endpoint, webRoot, stopping: stopping.signal }));
      stops.push(() => {
        stopping.abort();
        app.pipeline.drain();
        return http.close();
      });
      await app.database.session((db) => resetConnection(db, settings));
      slack?.connect();
    }
    await app.signals.connect();
    const { WORKER_PORT } = settings;
    const probe =
      http || WORKER_PORT === undefined ? undefined : await listen({ ...settings, PORT: WORKER_PORT });
    if (probe) {
      probe.serve(watched(app).callback());
      stops.push(probe.close);
    }
    if (roles.worker) stops.push(await startWorkers(app));
    return { app, port: (http ?? probe)?.port, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
