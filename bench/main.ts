// `npm run bench [part ...]`. docs/performance.md has the parts, the method and the last results.

import { cpus } from 'node:os';
import { cli } from './cli.ts';
import { day } from './day.ts';
import { endurance } from './endurance.ts';
import { field } from './field.ts';
import { latency } from './latency.ts';
import { neighbours } from './neighbours/index.ts';
import { startOutside } from './outside.ts';
import { pages } from './pages.ts';
import { backlogMd } from './peers/backlog-md.ts';
import { installPeers } from './peers/install.ts';
import { paperclip } from './peers/paperclip.ts';
import { pgBoss } from './peers/pg-boss.ts';
import { taskMaster } from './peers/task-master.ts';
import { present } from './present.ts';
import { runner } from './runner.ts';
import type { Env } from './server.ts';
import { execute } from './server.ts';
import { openStage } from './stage.ts';
import { sweep } from './sweep/index.ts';
import { print, type Table } from './table.ts';
import { throughput } from './throughput.ts';
import { waking } from './waking.ts';

const SMALL = 1000;
const LARGE = Number(process.env.LARGE ?? 1_000_000);

await using stage = await openStage();
const { home, cluster, keep, server, builtServer } = stage;
const bothSizes = async (start: typeof server, env?: Env) => [
  await start(SMALL, env),
  await start(LARGE, env),
];

const PARTS: Record<string, () => Promise<Table>> = {
  async peers() {
    installPeers();
    const size = 10_000;
    const peers = [];
    for (const start of [paperclip, taskMaster, backlogMd])
      peers.push(keep(await start(home, size, cluster)));
    return field(await builtServer(size), peers);
  },
  async throughput() {
    installPeers();
    const size = 100_000;
    const peers = [keep(await paperclip(home, 10_000, cluster)), keep(await pgBoss(size, cluster))];
    return throughput(await server(size), (await stage.copy(size)).databaseUrl, peers);
  },
  latency: async () => latency(await bothSizes(server)),
  async sweep() {
    const outside = keep(await startOutside());
    return sweep(await bothSizes(server, outside.env), outside);
  },
  waking: async () => waking((env) => builtServer(0, env), keep(await startOutside())),
  neighbours: async () => neighbours(await builtServer(100_000, { NIGHTDESK_ALLOW_PRIVATE_URLS: '1' })),
  cli: async () => cli(await bothSizes(builtServer), home),
  runner: async () => runner(await bothSizes(builtServer), home),
  pages: async () => pages(await builtServer(LARGE)),
  day: () => day(() => server(0)),
  endurance: async () => endurance(await builtServer(10_000)),
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no part "${unknown}". There are ${Object.keys(PARTS).join(', ')}.`);
const settings = `select current_setting('server_version') as version, current_setting('fsync') as fsync`;
const [{ version, fsync }] = (await execute(cluster.url, settings)).rows;
console.log(
  `${cpus().length} cores (${cpus()[0]?.model}), Node ${process.versions.node}, Postgres ${version}, fsync ${fsync}\n`,
);
for (const name of asked.length > 0 ? asked : Object.keys(PARTS).filter((name) => name !== 'endurance')) {
  print(await present(PARTS[name], name)());
  await stage.clear();
}
