import { expect, test } from 'vitest';
import { OPERATIONS } from '../../src/app.ts';
import { mcpClient, post } from '../support/client.ts';
import { useServer } from '../support/server.ts';

const server = useServer();

test("REST gives the tool's result", async () => {
  const ada = await server.workspace();
  const task = await ada.queue('Work', { description: 'Words' });
  const agent = await ada.agent();
  expect(await agent.get_task({ task })).toEqual(
    await (await mcpClient(server.url, agent.key)).get_task({ task }),
  );
});

test('errors have their statuses', async () => {
  const ada = await server.workspace();
  await ada.add_project({ title: 'Shop' });
  const status = async (name, body, key = ada.key) =>
    (await post(`${server.url}/api/v1/${name}`, key, body)).status;
  expect(await status('whoami', '')).toBe(200);
  expect(await status('add_task', {})).toBe(400);
  expect(await status('whoami', {}, 'nd_wrong')).toBe(401);
  expect(await status('next_task', {})).toBe(403);
  expect(await status('get_task', { task: 1 })).toBe(404);
  expect(await status('expire_claims', {})).toBe(404);
  expect(await status('add_project', { title: 'Shop' })).toBe(409);
  expect((await fetch(`${server.url}/api/v1/whoami`)).status).toBe(405);
  expect((await ada.refused.add_tsak()).message).toContain('Did you mean "add_task"');
});

test('the OpenAPI document has every operation', async () => {
  const document = await (await fetch(`${server.url}/api/v1/openapi.json`)).json();
  expect(Object.keys(document.paths)).toEqual(OPERATIONS.map(({ name }) => `/api/v1/${name}`));
  expect(
    document.paths['/api/v1/add_task'].post.requestBody.content['application/json'].schema,
  ).toMatchObject({
    required: ['title'],
    properties: { title: { maxLength: 500 }, dry_run: { type: 'boolean' } },
  });
});
