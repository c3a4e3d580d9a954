import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { readLogin } from '../../../src/platform/stored-login.ts';
import { cliFor, cliWith, folderWith } from '../../support/cli.ts';
import { mcpClient, restClient } from '../../support/client.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

const homeOf = ({ key }, more = {}) =>
  folderWith({ 'login.json': JSON.stringify({ url: server.url, key }), ...more });

async function otherServer() {
  const requests = [];
  const other = createServer((request, response) => {
    requests.push(request.headers);
    response.writeHead(502).end('<h1>Bad gateway</h1>');
  }).listen(0, '127.0.0.1');
  await once(other, 'listening');
  onTestFinished(() => void other.close());
  return { other, requests, url: `http://127.0.0.1:${other.address().port}` };
}

test('the stored login is used at a terminal, and nowhere else', async () => {
  const ada = await server.workspace();
  const cli = cliWith({ NIGHTDESK_HOME: homeOf(ada, { '.env': `NIGHTDESK_KEY=${ada.key}` }) });
  expect(await cli.atTerminal(['list']).ended).toMatchObject({ status: 0 });
  expect(await cli('list')).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('Set NIGHTDESK_KEY'),
  });
});

test('the stored login is never sent to another server', async () => {
  const { url, requests } = await otherServer();
  const cli = cliWith({ NIGHTDESK_HOME: homeOf(await server.workspace()), NIGHTDESK_URL: url });
  expect(await cli.atTerminal(['list']).ended).toMatchObject({ status: 3 });
  expect(requests).toEqual([]);
});

test("a public address in the home's .env is for agents, and the CLI stays local", async () => {
  const { url, requests } = await otherServer();
  const cli = cliWith({
    NIGHTDESK_HOME: homeOf(await server.workspace(), { '.env': `NIGHTDESK_URL=${url}/` }),
  });
  expect((await cli.atTerminal(['connect', 'claude']).ended).stdout).toContain(` ${url}/mcp `);
  expect(requests).toEqual([]);
});

test('regenerating the stored login keeps its owner signed in', async () => {
  const ada = await server.workspace();
  const home = homeOf(ada);
  await cliWith({ NIGHTDESK_HOME: home }).atTerminal(['key', 'regenerate', 'tests']).ended;
  expect((await ada.refused.whoami()).code).toBe('unauthenticated');
  expect((await restClient(server.url, readLogin(home).key).whoami()).name).toBe('Ada');
});

test('a server that is not Nightdesk, or is not there, is unavailable', async () => {
  const { other, url } = await otherServer();
  const cli = cliWith({ NIGHTDESK_URL: url, NIGHTDESK_KEY: 'nd_any' });
  expect(await cli('list')).toMatchObject({ status: 5, stderr: expect.stringContaining('HTTP 502') });
  await once(other.close(), 'close');
  expect((await cli.json('list')).error).toEqual({
    code: 'unavailable',
    message: expect.stringMatching(/Cannot reach Nightdesk at .* Start it with/),
  });
});

test.each([
  [['show', 'T-9'], 4, 'not_found'],
  [['add', 'One', '--priority', 'soon'], 2, 'validation'],
  [['list', '--redy'], 2, 'validation'],
])('%j exits with its code, and --json prints the error', async (args, status, code) => {
  const result = await cliFor(server, await server.workspace())(...args, '--json');
  expect(result).toMatchObject({ status, stderr: '' });
  expect(JSON.parse(result.stdout).error.code).toBe(code);
});

test.each(['claude-code', 'codex', 'cursor', 'vscode', 'gemini', 'generic'])(
  'connect %s prints an address and a key that work',
  async (name) => {
    const printed = await cliFor(server, await server.workspace()).text('connect', name);
    const agent = await mcpClient(/http:[^"\s]+/.exec(printed)[0], /Bearer ([\w-]+)"/.exec(printed)[1]);
    expect(await agent.whoami()).toMatchObject({ name, kind: 'agent', tools: ['work', 'day'] });
  },
);

test('keys are made, listed and revoked by name or prefix', async () => {
  const ada = await server.workspace();
  const cli = cliFor(server, ada);
  await ada.add_project({ title: 'Shop' });
  expect((await cli('connect', 'emacs')).status).toBe(2);
  const first = await cli.json('connect', 'codex', '--name', 'owl', '--project', 'Shop', '--scope', 'read');
  expect(first).toMatchObject({ name: 'owl', project: 'Shop', scope: 'read' });
  expect(await cli.text('key', 'create', 'owl', '--expires', 'never')).toMatch(/work, expires never.*nd_/s);
  expect((await cli('key', 'revoke', 'owl')).stderr).toContain(`Give one of ${first.prefix}`);
  await cli.text('key', 'revoke', first.prefix);
  expect(await cli.text('key', 'revoke', 'Owl')).toBe('Revoked owl.\n');
  expect((await cli.text('key', 'list', '--all')).match(/owl +revoked/g)).toHaveLength(2);
  expect((await ada.list_keys()).total).toBe(1);
});
