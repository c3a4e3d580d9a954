// Real outages for the tests and the fault night: a frozen server, connections that go silent, and a full disk.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isRoot } from '../../src/platform/programs.ts';

export const postmasterOf = (home) =>
  Number.parseInt(readFileSync(join(home, 'postgres/postmaster.pid'), 'utf8'), 10);

/** Stops a process and its children with SIGSTOP, and returns how to let them go on. */
export function freeze(pid) {
  process.kill(pid, 'SIGSTOP');
  const children = spawnSync('pgrep', ['-P', String(pid)], { encoding: 'utf8' }).stdout.match(/\d+/g) ?? [];
  // Not process.kill, which throws for a child that has just ended.
  const signal = (name) => spawnSync('/bin/sh', ['-c', `kill -s ${name} ${children.join(' ')} ${pid}`]);
  let frozen = true;
  const thaw = () => {
    process.off('exit', thaw);
    if (frozen) signal('CONT');
    frozen = false;
  };
  process.once('exit', thaw);
  signal('STOP');
  return thaw;
}

/** A proxy on loopback. After `silence`, its open connections carry nothing and never close, and new ones work. */
export async function startProxy(target) {
  const sockets = new Set();
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    const upstream = connect({ ...target, noDelay: true });
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(from);
      from.on('error', () => {}).pipe(to);
      from.once('close', () => {
        sockets.delete(from);
        if (!from.silenced) to.end().unpipe().resume();
      });
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    port: server.address().port,
    silence() {
      for (const socket of sockets) Object.assign(socket.unpipe().resume(), { silenced: true });
    },
    stop() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** The same in front of a database of the private Postgres, with the `url` that leads through it. */
export async function startPostgresProxy(databaseUrl) {
  const { searchParams, pathname } = new URL(databaseUrl);
  const proxy = await startProxy({ path: join(searchParams.get('host'), '.s.PGSQL.5432') });
  return { ...proxy, url: `postgres://nightdesk@127.0.0.1:${proxy.port}${pathname}` };
}

// The mount is in a namespace of its own, so it needs no privilege and ends with the process that holds it.
const UNSHARE = isRoot ? ['--mount'] : ['--mount', '--map-root-user'];

/** Linux can, unless its user namespaces are turned off. */
export const canMountDisk =
  spawnSync('unshare', [...UNSHARE, 'mount', '-t', 'tmpfs', 'none', tmpdir()]).status === 0;

/** A file system in memory, at `path`. */
export async function mountDisk(megabytes) {
  const folder = mkdtempSync(join(tmpdir(), 'nightdesk-disk-'));
  const script = `mount -t tmpfs -o size=${megabytes}m none "$0" && echo mounted && read _`;
  const holder = spawn('unshare', [...UNSHARE, '/bin/sh', '-c', script, folder], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  await once(holder.stdout, 'data');
  const path = `/proc/${holder.pid}/root${folder}`;
  const ballast = join(path, 'ballast');
  return {
    path,
    fill() {
      const block = Buffer.alloc(16 * 1024 * 1024);
      try {
        for (;;) appendFileSync(ballast, block);
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      }
    },
    free: () => rmSync(ballast, { force: true }),
    async stop() {
      holder.stdin.end();
      await once(holder, 'exit');
      rmSync(folder, { recursive: true });
    },
  };
}
