// Runs the official MCP conformance suite against a real server, in both eras of the protocol.

import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempDisposableSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { App } from '../src/app.ts';
import { ready, tool } from './ready.ts';

const BOTH = [
  'tools-list',
  'resources-list',
  'prompts-list',
  'completion-complete',
  'dns-rebinding-protection',
];

/** The others need sessions, a capability that is not declared, or the tools of the suite's example server. */
const SCENARIOS = {
  '2025-11-25': ['server-initialize', 'ping', ...BOTH],
  '2026-07-28': [
    'server-stateless',
    'server-sse-multiple-streams',
    'caching',
    'http-header-validation',
    'sep-2164-resource-not-found',
    ...BOTH,
  ],
};

/** Checks within those scenarios that need such a tool too. */
const NEED_FIXTURES = [
  'sep-2575-server-rejects-undeclared-capability',
  'sep-2575-missing-capability-http-400',
  'sep-2575-http-server-no-independent-requests-on-stream',
  'sep-2575-server-no-log-without-loglevel',
];

interface Check {
  id: string;
  status: string;
  errorMessage?: string;
}

ready();
const { createWorkspace } = await import('../src/features/people/index.ts');
const { createKey } = await import('../src/features/people/operations.ts');
const { createLog } = await import('../src/platform/log.ts');
const { readSettings } = await import('../src/platform/settings.ts');
const { serve } = await import('../src/serve.ts');

using home = mkdtempDisposableSync(join(tmpdir(), 'nightdesk-conformance-'));

async function agentsKey({ database, pipeline }: App) {
  const fields = { name: 'Conformance', timezone: 'UTC', owner: 'Ada', email: 'ada@example.com' };
  const { person } = await database.transaction((db) => createWorkspace(db, fields));
  const owner = await pipeline.authenticate({ kind: 'person', personId: person.id }, 'system');
  return (await pipeline.call(owner, createKey, { name: 'suite', tools: ['work', 'day'] })).key;
}

/** The suite cannot send a key, so this adds one and changes nothing else. */
function proxyTo(url: string, key: string) {
  return createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${key}` };
    const onward = request(`${url}${incoming.url}`, { method: incoming.method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers)),
    );
    incoming.pipe(onward).on('error', () => outgoing.destroy());
    outgoing.on('close', () => onward.destroy());
  }).listen(0, '127.0.0.1');
}

async function check(title: string, ...args: string[]) {
  const folder = mkdtempSync(join(home.path, 'results-'));
  // Its exit status cannot tell a failure from a missing fixture, so its report is read instead.
  await once(execFile(process.execPath, [tool('conformance'), ...args, '--output-dir', folder]), 'close');
  const report = readdirSync(folder, { recursive: true, encoding: 'utf8' }).find((file) =>
    file.endsWith('checks.json'),
  );
  if (!report) throw new Error(`The suite wrote no report for ${title}.`);
  const checks: Check[] = JSON.parse(readFileSync(join(folder, report), 'utf8'));
  const passed = checks.filter(({ status }) => status === 'SUCCESS');
  const others = checks.filter(({ status }) => status !== 'SUCCESS' && status !== 'INFO');
  console.log(`${title}: ${passed.length} passed`);
  if (passed.length === 0) process.exitCode = 1;
  for (const { id, status, errorMessage = '' } of others) {
    const excused = NEED_FIXTURES.includes(id) && errorMessage.startsWith('Not testable');
    console.log(`  ${excused ? 'NOT TESTABLE' : status} ${id} ${excused ? '' : errorMessage}`);
    if (!excused && status !== 'SKIPPED') process.exitCode = 1;
  }
}

const { app, stop } = await serve(
  readSettings({ PORT: '0', NIGHTDESK_HOME: home.path }),
  { web: true },
  createLog('warn'),
);
const proxy = proxyTo(app.url, await agentsKey(app));
try {
  await once(proxy, 'listening');
  const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/mcp`;
  for (const [version, scenarios] of Object.entries(SCENARIOS))
    for (const name of scenarios)
      await check(
        `${version} ${name}`,
        'server',
        '--url',
        url,
        '--scenario',
        name,
        '--spec-version',
        version,
      );
  const metadata = 'authorization-server-metadata-endpoint';
  await check(metadata, 'authorization', '--url', app.url, '--scenario', metadata);
} finally {
  proxy.close().closeAllConnections();
  await stop();
}
