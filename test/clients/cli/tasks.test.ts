import { expect, test } from 'vitest';
import { cliFor } from '../../support/cli.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

test('add passes each option on, and the change is recorded as made in the CLI', async () => {
  const ada = await server.workspace();
  const cli = cliFor(server, ada);
  await ada.add_project({ title: 'Shop' });
  await ada.queue('First');
  const { stdout } = await cli.piping(
    'From **stdin**',
    ...['add', 'Fix', 'login', '--agent', '--agent-ok', '--needs-plan', '-c', 'One, two', '-c', 'Three'],
    ...['-p', 'High', '--due', 'friday 17:00', '--project', 'shop', '-l', 'a,b', '--after', '#1', '-d', '-'],
  );
  expect(stdout).toMatch(/^Added T-2 {2}Fix login\nwaiting · for any agent · high priority/);
  const { task } = await ada.get_task({ task: 'T-2' });
  expect(task).toMatchObject({
    description: 'From **stdin**',
    assignee: 'agent',
    agent_ok: true,
    needs_plan: true,
    acceptance_criteria: [{ text: 'One, two' }, { text: 'Three' }],
    priority: 3,
    project: 'Shop',
    labels: ['a', 'b'],
    depends_on: ['T-1'],
    thread: [{ type: 'task.created', via: 'cli' }],
  });
  expect(new Date(`${task.due}Z`).toUTCString()).toMatch(/^Fri.* 17:00/);
  expect(await cli.json('show', 't-2')).toEqual({ task });
  expect(await cli.text('show', '2')).toContain('[ ] 1. One, two\n[ ] 2. Three\n\nWaiting for\nT-1  First');
});

test('list shows open tasks unless told otherwise, and says how to go on', async () => {
  const ada = await server.workspace();
  const cli = cliFor(server, ada);
  await ada.queue('Ready', { priority: 3 });
  await ada.agent();
  await ada.add_task({ title: 'Unassigned' });
  await ada.update_task({ task: await ada.queue('Finished'), status: 'done' });
  expect(await cli.text('list')).toBe(
    [
      'REF  STATUS       TITLE       FOR    PRIORITY',
      'T-2  not started  Unassigned',
      'T-1  ready        Ready       agent  high',
      '',
    ].join('\n'),
  );
  expect(await cli.json('list', '--ready')).toEqual(await ada.list_tasks({ ready: true }));
  const [, cursor] = /2 of 3. For more, add --cursor (\S+)/.exec(await cli.text('list', '--all', '-n', '2'));
  expect((await cli.json('list', '--all', '--cursor', cursor)).items).toMatchObject([{ ref: 'T-1' }]);
});

test("an agent's text is marked, and cannot drive the terminal", async () => {
  const ada = await server.workspace();
  const cli = cliFor(server, ada);
  const agent = await ada.agent();
  const text = 'a\x1b[2Jb\x1b]52;c;aGk=\x07c\x9b1md\u202ee\bf\x7f';
  await agent.add_task({
    title: text,
    description: `${text}\rover`,
    labels: [text],
    acceptance_criteria: [text],
  });
  await agent.comment_on_task({ task: 1, body: text });
  const options = [{ label: text, consequence: text }, { label: 'No' }];
  await agent.ask_decision({ question: text, options, recommendation: 'o1', reasoning: text });
  const printed = await Promise.all(
    [['list'], ['show', '1'], ['inbox'], ['show', 'D-1']].map((args) => cli.text(...args)),
  );
  const json = await cli.text('show', '1', '--json');
  for (const output of printed) expect(output).toMatch(/\[agent\].*a␛\[2Jb/s);
  for (const output of [...printed, json]) expect(output).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  expect(JSON.parse(json).task.title).toBe(text);
});

test('call takes JSON as an argument or on standard input, or pairs', async () => {
  const ada = await server.workspace();
  const cli = cliFor(server, ada);
  await cli.text('call', 'add_task', '{"title": "One"}');
  await cli.piping('{"title": "Two"}', 'call', 'add_task');
  await cli.text('call', 'add-task', 'title=a=b', 'labels=x', 'labels=y', 'priority=2');
  const { items } = await cli.json('call', 'list_tasks');
  expect(items).toMatchObject([
    { title: 'a=b', labels: ['x', 'y'], priority: 2 },
    { title: 'Two' },
    { title: 'One' },
  ]);
  expect((await cli.piping(undefined, 'call', 'whoami')).stdout).toContain('"name": "Ada"');
  expect((await cli('call', 'add_task', '{"title"')).status).toBe(2);
});

test("call describes operations from the server's own document, without a key", async () => {
  const cli = cliFor(server, {});
  const listed = await cli.text('call');
  for (const { name } of server.app.pipeline.operations) expect(listed).toContain(`\n${name} `);
  expect(await cli.text('call', 'add_task', '--help')).toMatch(/title +string, required/);
});

test('help fits a terminal of 80 columns, and a mistake points to it', async () => {
  const cli = cliFor(server, {});
  const help = await cli.text('--help');
  expect(help).toMatch(/Tasks:\n {2}add <title...>/);
  expect(help.split('\n').filter((line) => line.length > 80)).toEqual([]);
  expect(await cli('add')).toMatchObject({ status: 2, stderr: expect.stringContaining('--help') });
});

test('a task is scheduled, listed, deleted and restored in the words that come to mind', async () => {
  const ada = await server.workspace();
  const cli = cliFor(server, ada);
  await ada.queue('For agents');
  await ada.add_task({ title: 'Mine' });
  expect(await cli.text('schedule', 'T-2', '5', 'March', '2031', '--repeat', 'weekly')).toContain(
    'weekly from 2031-03-05',
  );
  expect((await cli.json('list', '--agent')).items).toMatchObject([{ ref: 'T-1' }]);
  await cli.text('delete', 'T-1');
  expect((await ada.list_tasks({ trash: true })).total).toBe(1);
  await cli.text('restore', 'T-1');
  expect((await ada.list_tasks({ trash: true })).total).toBe(0);
});
