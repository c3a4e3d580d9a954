// `nightdesk doctor`: checks the set-up, and says what to do about each fault.
import { ask, call } from '../clients/cli/api.ts';
import { type Output, print } from '../clients/cli/command.ts';
import { type Finding, failed, ok, skipped } from '../clients/cli/finding.ts';
import { atTerminal, serverUrl } from '../clients/cli/server.ts';
import { alert, dim, good, hanging, lines, localTime } from '../clients/cli/text.ts';
import { faultsOf } from '../clients/faults.ts';
import { findSettingsFile } from '../clients/runner/config/find.ts';
import type { ErrorBody } from '../core/errors.ts';
import { checkInvariants } from '../features/controls/index.ts';
import { createLog } from '../platform/log.ts';
import { onPath } from '../platform/on-path.ts';
import { version } from '../platform/package.ts';
import { clusterDiskIsFull, lockedCluster } from '../platform/postgres/cluster.ts';
import { Database } from '../platform/postgres/database.ts';
import { checkWritable } from '../platform/postgres/ready.ts';
import { checkRedis, connectToRedis } from '../platform/redis.ts';
import { readSettings } from '../platform/settings.ts';

const MARKS = { ok: good('✓'), skipped: dim('-'), failed: alert('✗') };

/** What the server itself says of its Postgres and Redis. */
async function readinessOf(url: string): Promise<Finding> {
  const response = await fetch(`${url}/readyz`, { signal: AbortSignal.timeout(10_000) });
  if (response.status !== 503) return ok(url);
  return failed(`${url} is not ready. ${((await response.json()) as ErrorBody).error.message}`);
}

/** Each may lean on those before it, and fails by throwing too. */
const CHECKS: Record<string, (passed: Set<string>) => Finding | Promise<Finding>> = {
  settings: () =>
    ok(
      `Nightdesk ${version} on Node ${process.versions.node}, with its data in ${readSettings().NIGHTDESK_HOME}`,
    ),

  async server() {
    const url = serverUrl();
    const { info } = (await ask({ url, silenceMs: 10_000 }, 'openapi.json')) as { info: { version: string } };
    if (info.version === version) return readinessOf(url);
    return failed(
      `${url} is Nightdesk ${info.version}, and this is ${version}. Restart or upgrade the older one.`,
    );
  },

  async key(passed) {
    if (!passed.has('server')) return skipped('It needs the server.');
    if (!process.env.NIGHTDESK_KEY && !atTerminal())
      return skipped('There is no terminal, and no NIGHTDESK_KEY.');
    const { name, kind, workspace, expires_at } = await call('whoami');
    return ok(`The ${kind} ${name} in ${workspace}${expires_at ? `, until ${expires_at.slice(0, 10)}` : ''}`);
  },

  async health(passed) {
    if (!passed.has('key')) return skipped('It needs a key.');
    const faults = faultsOf(await call('get_health'), localTime);
    return faults.length > 0 ? failed(lines(...faults)) : ok('No pause, failing delivery or missed night');
  },

  async database(passed) {
    const settings = passed.has('settings') ? readSettings() : undefined;
    const url = settings && (settings.DATABASE_URL ?? lockedCluster(settings.NIGHTDESK_HOME));
    if (!url)
      return skipped("None is running here. Run doctor on the server's machine to check its records.");
    const diskIsFull = () => !settings.DATABASE_URL && clusterDiskIsFull(settings.NIGHTDESK_HOME);
    const database = new Database(url, 1, createLog('silent'), { work: 'bulk', diskIsFull });
    const breaches = await checkWritable(database)
      .then(() => database.session(checkInvariants))
      .finally(() => database.close());
    if (breaches.length === 0) return ok('Every invariant holds');
    const broken = breaches.map(
      ({ invariant, ref, workspace_id }) => `${ref} of workspace ${workspace_id} breaks: ${invariant}`,
    );
    return failed(
      lines(...broken, 'This is a fault in Nightdesk, or an edit made in the database. Please report it.'),
    );
  },

  async redis(passed) {
    const url = passed.has('settings') && readSettings().REDIS_URL;
    if (!url) return skipped('REDIS_URL is not set here, and Nightdesk needs none.');
    const redis = connectToRedis(url).on('error', () => {});
    await checkRedis(redis).finally(() => redis.disconnect());
    return ok('It takes writes');
  },
};

/** Outside a repository that has a `nightdesk.yaml`. */
function runnerPrograms(): Finding {
  const agents = ['claude', 'codex'].filter(onPath);
  if (!onPath('git')) return skipped('There is no git on the PATH, which the runner needs in a repository.');
  if (agents.length === 0)
    return skipped('Neither claude nor codex is on the PATH, so the runner needs --command.');
  return ok(
    `git and ${agents.join(' and ')} are on the PATH. After \`nightdesk init\` in a repository, doctor tries the rest there.`,
  );
}

async function* findings(): AsyncGenerator<[string, Finding]> {
  const passed = new Set<string>();
  for (const [name, check] of Object.entries(CHECKS)) {
    const finding = await (async () => check(passed))().catch((error) => failed(error.message));
    if (finding.status === 'ok') passed.add(name);
    yield [name, finding];
  }
  if (!findSettingsFile(process.cwd())) return yield ['runner', runnerPrograms()];
  yield* (await import('../clients/runner/trial.ts')).tryWorkplace(process.cwd());
}

export async function doctor(output: Output): Promise<void> {
  const checks: (Finding & { name: string })[] = [];
  for await (const [name, finding] of findings()) {
    checks.push({ name, ...finding });
    if (!output.json)
      print(output, finding, ({ status, detail }) => hanging(`${MARKS[status]} ${name.padEnd(10)}`, detail));
  }
  const result = { ok: checks.every(({ status }) => status !== 'failed'), checks };
  if (output.json) print(output, result, String);
  if (!result.ok) process.exitCode = 1;
}
