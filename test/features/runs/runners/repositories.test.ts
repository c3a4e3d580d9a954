import { expect, test } from 'vitest';
import { useServer } from '../../../support/server.ts';
import { brief, times } from '../../../support/work.ts';

const server = useServer();

const SHOP = { name: 'desk:/shop', ids: ['shop', 'origin of shop'] };
const BLOG = { name: 'desk:/blog', ids: ['blog'] };

async function withProjects() {
  const ada = await server.workspace();
  for (const title of ['Shop', 'Blog']) await ada.add_project({ title });
  return ada;
}

test('a project stays in the repository where it was first worked, and a clone counts as that one', async () => {
  const ada = await withProjects();
  const agent = await ada.agent();
  for (const title of ['One', 'Two']) await ada.queue(title, { project: 'Shop' });
  expect(await agent.next_task({ repositories: [SHOP] })).toMatchObject({ repository: SHOP.name });

  expect((await agent.next_task({ repositories: [BLOG] })).task).toBeNull();
  expect(await agent.await_work({ repositories: [BLOG] })).toMatchObject({
    ready: false,
    elsewhere: [{ project: 'Shop', repository: SHOP.name, tasks: 1 }],
  });
  const clone = { name: 'ci:/work', ids: ['fresh', 'origin of shop'] };
  expect((await agent.next_task({ repositories: [clone] })).task.ref).toBe('T-2');
});

test('a task with no project resumes only where it began', async () => {
  const ada = await withProjects();
  const agent = await ada.agent();
  const task = await ada.queue('Loose');
  const { claim_id } = await agent.next_task({ repositories: [SHOP] });
  await agent.interrupt_task({ task, claim_id, note: 'Half done.' });
  expect((await agent.next_task({ repositories: [BLOG] })).task).toBeNull();
  expect((await agent.next_task({ repositories: [BLOG, SHOP] })).repository).toBe(SHOP.name);
});

test('two runners that begin at once cannot split a project', async () => {
  const ada = await withProjects();
  const agent = await ada.agent();
  for (let count = 0; count < 12; count++) await ada.queue('Work', { project: 'Shop' });
  let turn = 0;
  const claims = await times(12, () => agent.next_task({ repositories: [[SHOP, BLOG][turn++ % 2]] }));
  const where = claims.flatMap(({ repository }) => repository ?? []);
  expect([where.length, new Set(where).size]).toEqual([6, 1]);
});

test("a runner of several repositories takes their projects' tasks in queue order, and no others", async () => {
  const ada = await withProjects();
  const agent = await ada.agent();
  await ada.queue('Loose');
  await ada.queue('Price', { project: 'Shop' });
  await ada.queue('Post', { project: 'Blog', priority: 'high' });
  const repositories = [
    { ...SHOP, project: 'Shop' },
    { ...BLOG, project: 'Blog' },
  ];
  const next = async () => {
    const { task, repository } = await agent.next_task({ repositories });
    return [task?.title, repository];
  };
  expect([await next(), await next(), await next()]).toEqual([
    ['Post', BLOG.name],
    ['Price', SHOP.name],
    [undefined, undefined],
  ]);
});

test('a person moves a project to another repository only by saying so', async () => {
  const ada = await withProjects();
  const agent = await ada.agent();
  await ada.queue('Price', { project: 'Shop' });
  await ada.set_repository({ project: 'Shop', ...SHOP });
  expect((await ada.refused.set_repository({ project: 'Shop', ...BLOG })).message).toContain(SHOP.name);
  expect((await agent.refused.set_repository({ project: 'Shop', ...BLOG, move: true })).code).toBe(
    'forbidden',
  );
  await ada.set_repository({ project: 'Shop', ...BLOG, move: true });
  expect((await agent.next_task({ repositories: [SHOP, BLOG] })).repository).toBe(BLOG.name);
});

test('a ready task that nothing could take says why, until something could', async () => {
  const ada = await withProjects();
  await ada.queue('Loose');
  await ada.queue('Price', { project: 'Shop', labels: ['Bug'] });
  await ada.queue('Post', { project: 'Blog' });
  const reasons = async () => (await ada.list_tasks()).items.reverse().map(({ unserved }) => unserved);
  const says = (words) => expect.stringContaining(words);
  await ada.agent('reader', { scope: 'read' });
  expect(await reasons()).toEqual(Array(3).fill(says('No agent has a key')));

  const { id } = await ada.agent('shopper', { project: 'Shop' });
  expect(await reasons()).toEqual([
    says('other projects. Give it a project'),
    undefined,
    says('other projects'),
  ]);

  await ada.revoke_key({ id });
  await ada.set_repository({ project: 'Blog', ...BLOG });
  const runner = await ada.agent('claude');
  const checkIn = (takes) => runner.check_in({ name: 'desk', wakes: 'once', state: 'stopped', ...takes });
  await checkIn({ repositories: [SHOP], labels: ['bug'] });
  expect(await reasons()).toEqual([says('other labels'), undefined, says(`belongs in ${BLOG.name}`)]);
  expect((await brief(ada, 'T-3')).unserved).toContain(BLOG.name);
  expect(await brief(runner, 'T-3')).not.toHaveProperty('unserved');

  await checkIn({ repositories: [SHOP, BLOG] });
  expect(await reasons()).toEqual([undefined, undefined, undefined]);
});

test("the earlier tasks are found through a person's task, less those of other repositories", async () => {
  const ada = await withProjects();
  const agent = await ada.agent();
  async function finish(repository, fields) {
    const task = await ada.queue('Work', { agent_ok: true, ...fields });
    await agent.next_task({ repositories: [repository] });
    await agent.complete_task({ task, summary: 'Done.', links: [`nightdesk/${task}`] });
  }
  await finish(SHOP, { project: 'Shop' });
  await finish(BLOG, { project: 'Blog' });
  await ada.add_task({ title: 'Sign the contract', depends_on: ['T-1', 'T-2'] });
  await ada.complete_task({ task: 'T-3' });
  const task = await ada.queue('Last', { project: 'Shop', depends_on: ['T-3'] });
  const { items } = await agent.list_earlier_tasks({ task, ids: SHOP.ids });
  expect(items.map(({ ref, branch }) => [ref, branch])).toEqual([
    ['T-1', 'nightdesk/T-1'],
    ['T-3', undefined],
  ]);
});
