import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { json } from '../clients.ts';
import type { Program } from '../field.ts';
import { present } from '../present.ts';
import { PRIORITIES, workOf } from '../seed.ts';
import type { Cluster } from '../server.ts';
import { execute, newDatabase } from '../server.ts';
import type { Stoppable } from '../stage.ts';
import type { Contender, Cycle } from '../throughput.ts';
import { installed, scratch } from './launch.ts';

const AGENTS = 16;

interface Entity {
  id: string;
}

interface Company extends Entity {
  issuePrefix: string;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return String(port);
}

async function launch(home: string, databaseUrl: string) {
  const PORT = await freePort();
  const place = scratch(home, 'paperclip', {
    PORT,
    HOST: '127.0.0.1',
    // Its driver takes a socket's folder only from the environment.
    DATABASE_URL: `postgres://${new URL(databaseUrl).pathname}`,
    PGHOST: present(new URL(databaseUrl).searchParams.get('host'), 'socket folder'),
    PGUSER: new URL(databaseUrl).username,
    // On its default pool it hangs with 16 clients.
    DATABASE_POOL_MAX: '50',
    NODE_ENV: 'production',
    PAPERCLIP_LOG_LEVEL: 'error',
    PAPERCLIP_TELEMETRY_DISABLED: '1',
    PAPERCLIP_UPDATE_CHECK: '0',
    PAPERCLIP_ANNOUNCEMENTS_ENABLED: 'false',
    PAPERCLIP_DB_BACKUP_ENABLED: 'false',
    PAPERCLIP_MIGRATION_AUTO_APPLY: 'true',
    HEARTBEAT_SCHEDULER_ENABLED: 'false',
    SERVE_UI: 'false',
  });
  const child = spawn(process.execPath, [installed('@paperclipai/server/dist/index.js')], {
    ...place,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const api = async <Reply = Entity>(method: string, path: string, body?: object): Promise<Reply> => {
    const reply = await json<Reply & { error?: string }>(
      method,
      `http://127.0.0.1:${PORT}/api${path}`,
      {},
      body,
    );
    if (reply.error) throw new Error(`${method} ${path} failed: ${JSON.stringify(reply)}`);
    return reply;
  };
  while (!(await api('GET', '/health').catch(() => false))) {
    if (child.exitCode !== null) throw new Error('Paperclip did not start.');
    await sleep(500);
  }
  return {
    api,
    pid: present(child.pid, 'peer process'),
    stop: () => child.kill('SIGKILL') && once(child, 'exit'),
  };
}

/** Straight into its tables. It keeps no readiness, so tasks that wait get the status that lets it pass over them. */
async function seed(url: string, company: Company, agents: string[], size: number) {
  const work = [...workOf(size)];
  const ids = work.map(() => randomUUID());
  const insert = (table: string, rows: object[]) => {
    const columns = Object.keys(present(rows[0], `row for ${table}`));
    const values = `select ${columns} from json_populate_recordset(null::${table}, $1)`;
    return execute(url, `insert into ${table} (${columns}) ${values}`, [JSON.stringify(rows)]);
  };
  const company_id = company.id;
  await insert(
    'issues',
    work.map((task, index) => ({
      id: ids[index],
      company_id,
      issue_number: task.number,
      identifier: `${company.issuePrefix}-${task.number}`,
      title: task.title,
      description: [task.description, ...task.criteria].join('\n'),
      status: task.doneAt ? 'done' : task.waitsFor ? 'blocked' : 'todo',
      priority: PRIORITIES[task.priority],
      assignee_agent_id: task.forAgents ? agents[(index >> 1) % AGENTS] : null,
      completed_at: task.doneAt ?? null,
    })),
  );
  await insert(
    'issue_comments',
    work.flatMap(({ comments }, index) =>
      comments.map((body) => ({ company_id, issue_id: ids[index], body })),
    ),
  );
  await insert(
    'issue_relations',
    work.flatMap(({ number, waitsFor }) =>
      waitsFor
        ? { company_id, type: 'blocks', issue_id: ids[waitsFor - 1], related_issue_id: ids[number - 1] }
        : [],
    ),
  );
  await execute(url, 'update companies set issue_counter = $1', [size]);
  await execute(url, 'vacuum analyze');
  return ids;
}

export async function paperclip(
  home: string,
  size: number,
  cluster: Cluster,
): Promise<Program & Contender & Stoppable> {
  const url = await newDatabase(cluster, 'paperclip');
  const { api, ...program } = await launch(home, url);
  const company = await api<Company>('POST', '/companies', { name: 'Bench' });
  const agents: string[] = [];
  for (let index = 0; index < AGENTS; index++) {
    const runtimeConfig = { heartbeat: { enabled: false, wakeOnDemand: false } };
    const agent = {
      name: `Agent ${index}`,
      adapterType: 'process',
      adapterConfig: { command: 'true' },
      runtimeConfig,
    };
    agents.push((await api('POST', `/companies/${company.id}/agents`, agent)).id);
  }
  const ids = await seed(url, company, agents, size);

  const issues = `/companies/${company.id}/issues`;
  const todo = (agentId: string, limit: number) =>
    api<Entity[]>('GET', `${issues}?status=todo&assigneeAgentId=${agentId}&limit=${limit}`);
  const claim = (id: string, agentId: string) =>
    api('POST', `/issues/${id}/checkout`, { agentId, expectedStatuses: ['todo'] });
  const finish = (id: string) => api('PATCH', `/issues/${id}`, { status: 'done' });
  // Each agent's work is listed before the clock starts, so a cycle is two calls, as Nightdesk's is.
  const cycles: Cycle[] = [];
  for (const agentId of agents) {
    const queue = await todo(agentId, 100);
    cycles.push(async () => finish((await claim(present(queue.shift(), 'task').id, agentId)).id));
  }
  let turn = 0;
  return {
    ...program,
    name: 'Paperclip',
    repeats: 100,
    async next() {
      const agentId = present(agents[turn++ % AGENTS], 'agent');
      const { id } = present((await todo(agentId, 1))[0], 'task');
      return (await claim(id, agentId)).id;
    },
    get: (number) => api('GET', `/issues/${ids[number - 1]}`),
    create: (fields) => api('POST', issues, fields),
    finish,
    list: () => api('GET', `${issues}?limit=50`),
    search: (query) => api('GET', `${issues}?q=${query}&limit=50`),
    count: 200,
    cycles,
  };
}
