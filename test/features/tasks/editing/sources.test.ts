import { expect, test } from 'vitest';
import { useServer } from '../../../support/server.ts';
import { times } from '../../../support/work.ts';

const server = useServer();

test('one source makes one task, through a rejection, a merge and the emptying of the trash', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const propose = (source) => agent.add_task({ title: 'Crash', propose: true, source });
  const racing = await times(5, () => propose('sentry:1'));
  expect(racing.filter(({ existing }) => existing)).toHaveLength(4);
  await propose('sentry:2');
  await ada.decide({ decision: 'D-1', choice: 'reject' });
  await ada.decide({ decision: 'D-2', choice: 'merge', into: await ada.queue('Crashes') });
  expect((await propose('sentry:1')).note).toContain('T-1, which a person rejected');
  expect((await propose('sentry:2')).note).toContain('T-2, which a person merged');

  await server.sql(`update tasks set deleted_at = deleted_at - interval '31 days'`);
  await server.sweep();
  expect(await propose('sentry:1')).toEqual({
    task: { ref: 'T-1', status: 'proposed', deleted: true },
    existing: true,
    note: 'Nothing was added: this source already made T-1, which has since been deleted for good.',
  });
  const bob = await ada.member('bob');
  expect((await bob.refused.add_task({ title: 'x', source: 'sentry:1' })).code).toBe('conflict');
  expect(
    (await (await server.workspace()).add_task({ title: 'x', source: 'sentry:1' })).existing,
  ).toBeUndefined();
});
