import { expect, test } from 'vitest';
import { cliFor } from '../../support/cli.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

const QUESTION = {
  question: 'Which database?',
  options: [{ label: 'Postgres' }, { label: 'SQLite' }],
  recommendation: 'Postgres',
  reasoning: 'It is there already.',
};

async function night() {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const ask = async () => agent.ask_decision({ task: await ada.queue('Store orders'), ...QUESTION });
  const answer = async (decision) => (await ada.get_decision({ decision })).decision.answer;
  return { ada, agent, ask, answer, cli: cliFor(server, ada) };
}

test('outside a terminal the inbox is a list, and decide answers once', async () => {
  const { ada, agent, ask, answer, cli } = await night();
  await ask();
  expect(await cli.text('inbox')).toMatch(/D-1 +question +\[agent\] Which database\? +T-1 +claude/);
  expect(await cli.json('inbox')).toEqual(await ada.list_decisions());
  expect(await cli.text('show', 'd-1')).toContain('→ 1  Postgres\n  2  SQLite');
  expect((await cliFor(server, agent)('decide', 'D-1', 'o1')).status).toBe(7);
  expect(await cli.text('decide', 'D-1', 'o2', '--note', 'Small.', '--remember')).toBe(
    '✓ D-1  SQLite\n       T-1 is back in the queue.\n',
  );
  expect(await answer(1)).toMatchObject({ choice: 'o2', note: 'Small.', via: 'cli' });
  expect((await ada.list_standing_answers()).total).toBe(1);
  expect(await cli('decide', 'D-1', '--choice', 'o1')).toMatchObject({ status: 6, stdout: '' });
});

test('at a terminal the inbox takes one key for each decision', async () => {
  const { ada, agent, ask, answer, cli } = await night();
  await ask();
  await agent.propose_plan({ task: await ada.queue('Migrate'), plan: 'All at once.' });
  await agent.propose_completion({ task: await ada.queue('Export'), summary: 'It exports.' });
  await ask();
  await agent.add_task({ title: 'Store more orders', propose: true });
  const { type, ended } = cli.atTerminal(['inbox', '--limit', '2']);
  await type('quit', 'r');
  // The second key comes before the plan is on the screen, so it must not approve it.
  await type('quit', '2y');
  await type('quit', 'n');
  await type('What should change?', 'In steps.\r');
  await type('quit', 'y');
  await type('quit', 's');
  await type('quit', 'm');
  await type('Into which task?', 'T-99\r');
  await type('quit', 'm');
  await type('Into which task?', 'T-1\r');
  expect(await ended).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Answered 4. 1 still open.'),
  });
  expect(await Promise.all([1, 2, 3, 4, 5].map(answer))).toMatchObject([
    { choice: 'o2' },
    { choice: 'revise', note: 'In steps.' },
    { choice: 'accept' },
    undefined,
    { choice: 'merge' },
  ]);
  expect((await ada.list_standing_answers()).total).toBe(1);
});

test('a decision that was answered meanwhile is passed over, and q leaves the rest', async () => {
  const { ada, ask, answer, cli } = await night();
  await ask();
  await ask();
  const { type, ended } = cli.atTerminal(['inbox']);
  await type('quit', '');
  await ada.decide({ decision: 1, choice: 'o2' });
  await type('', 'y');
  await type('quit', 'q');
  expect((await ended).stdout).toMatch(/already answered D-1: SQLite.*Answered 0. 1 still open./s);
  expect(await answer(2)).toBeUndefined();
});
