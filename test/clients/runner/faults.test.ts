// Whatever befalls the agent, the server or the runner: no task is lost or wrongly blamed, and no process is left.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { freePort } from '../../support/port.ts';
import { startServer, useServer } from '../../support/server.ts';
import { brief, lapse } from '../../support/work.ts';
import { night } from './night.ts';

const server = useServer();

/** Leaves a child in its group and a daemon outside it, and works on. */
const busy = async ({ fs, spawn, record, hang }) => {
  fs.writeFileSync('half.txt', 'half');
  for (const detached of [false, true])
    record({ pid: spawn('sleep', ['600'], { detached, stdio: 'inherit' }).pid });
  await hang();
};

test('an agent that hangs and ignores SIGTERM is ended at the time limit, and its work is kept', async () => {
  const { ada, queue, once, git, standing, survivors } = await night(server);
  await queue('Hangs', '() => {}');
  await once([
    '--task-minutes',
    '0.03',
    '--command',
    'trap "" TERM; echo half > half.txt; echo "{\\"pid\\":$$}" >> "$RECORDS"; echo Thinking; sleep 600',
  ]);
  expect([await standing(), survivors()]).toEqual([['in_progress 1'], []]);
  expect((await brief(ada, 'T-1')).resume_note).toMatch(/limit of 0.03 minutes.*Thinking/s);
  expect(git('show', 'nightdesk/T-1:half.txt')).toBe('half');
});

test('a crash is blamed on its task once the agent proves able, and children are ended', async () => {
  const { ada, queue, once, standing, survivors, starts, records, awake, configure } = await night(server);
  configure({ sandbox: { env: ['API_TOKEN'] } });
  await queue('Crashes', () => {
    console.error(`\u001b[31mOut of\0 memory ${process.env.NIGHTDESK_KEY} ${process.env.API_TOKEN}`);
    process.kill(process.pid, 'SIGKILL');
  });
  await queue('Leaves children', async ({ spawn, record, finish }) => {
    for (const detached of [false, true])
      record({ pid: spawn('sleep', ['600'], { detached, stdio: 'inherit' }).pid });
    await finish();
    process.exit();
  });
  await once([], 0, { API_TOKEN: 'a-secret-of-theirs' });
  expect([await standing(), survivors(), records().length]).toEqual([
    ['in_progress 1', 'in_review 0'],
    [],
    4,
  ]);
  expect((await brief(ada, 'T-1')).resume_note).toContain('Out of memory [NIGHTDESK_KEY] [API_TOKEN]');
  expect(starts('T-1')).toHaveLength(1);
  await expect.poll(awake).toBe('held\nfreed\n');
});

test('an agent that prints 1 GB costs the runner little memory, and its last words are the note', async () => {
  const { ada, queue, start, cue, recorded } = await night(server, { git: false });
  await queue('Floods', async ({ fs, spawn, record, cue }) => {
    // Half in short lines, and half in one line that looks like JSON.
    const flood = spawn('sh', ['-c', 'yes | head -c 512M; printf "{"; head -c 512M /dev/zero'], {
      stdio: 'inherit',
    });
    await new Promise((resolve) => flood.on('exit', resolve));
    fs.writeSync(1, '\n{"cost_usd": 1.5}\nThe end');
    record({});
    await cue('measured');
  });
  const runner = start(['--once']);
  await recorded(2);
  if (process.platform === 'linux') {
    const [, peak] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${runner.child.pid}/status`, 'utf8'));
    expect(Number(peak) / 1024).toBeLessThan(250);
  }
  cue('measured');
  expect(await runner.exited).toBe(0);
  expect((await brief(ada, 'T-1')).resume_note).toMatch(/^.{0,2200}The end$/s);
  expect((await ada.get_spending()).tonight.spent.cost_usd).toBe(1.5);
});

test.each([
  ['max_cost_usd', { max_cost_usd: 2 }],
  ['max_minutes', { max_minutes: 0.03 }],
])('at %s the agent is ended, nothing more is claimed and no task is blamed', async (cap, night_budget) => {
  const { ada, queue, once, standing, survivors, report } = await night(server, { git: false });
  await ada.update_settings({ night_budget });
  await queue('Spends', ({ emit, hang }) => {
    for (const cost_usd of [1, 2.5]) emit({ cost_usd });
    return hang();
  });
  await queue('Never begun', '() => {}');
  await once();
  expect([await standing(), survivors()]).toEqual([['in_progress 0', 'not_started 0'], []]);
  expect(await report()).toMatchObject({ stopped: 'budget_exhausted', cap });
  expect((await once()).output).toMatch(/cap on (cost|minutes) is reached/);
  expect((await ada.list_runs()).total).toBe(1);
});

test('an agent that is signed out stops the run, tells the owner once and blames no task', async () => {
  const { ada, queue, once, start, standing, report, cue } = await night(server, { git: false });
  for (let count = 0; count < 4; count++) await queue('Work', ({ finish }) => finish());
  const signedOut = [
    '--command',
    'test -e "$RECORDS.login" && exec my-agent; echo Please log in >&2; exit 1',
  ];
  await once(signedOut, 1);
  const runner = start(['--watch', ...signedOut]);
  await runner.prints(/when you answer D-1/);
  expect(await standing()).toEqual(['in_progress 0', 'in_progress 0', 'in_progress 0', 'not_started 0']);
  expect(await report()).toMatchObject({ run: 'R-2', stopped: 'agents_failing' });
  expect((await ada.list_decisions()).items).toMatchObject([
    { reasoning: expect.stringContaining('Please log in') },
  ]);
  expect((await ada.list_runners()).items).toMatchObject([{ state: 'failing' }]);

  cue('login');
  await ada.decide({ decision: 'D-1', choice: 'recommended' });
  await runner.prints(/R-3 ended/);
  expect(await standing()).toEqual(Array(4).fill('in_review 0'));
});

test('a pause ends the agent and the run, and the work goes on after it; a takeover ends the agent too', async () => {
  const { ada, queue, start, once, recorded, standing, survivors, report, git } = await night(server);
  await queue('Long', busy);
  const runner = start(['--watch']);
  await recorded(3);
  await ada.pause_agents({ reason: 'The deploy is broken' });
  await runner.prints(/Agents are paused, by Ada. Watching/);
  expect([await standing(), survivors()]).toEqual([['in_progress 0'], []]);
  expect(await report()).toMatchObject({ stopped: 'paused' });
  expect(git('show', 'nightdesk/T-1:half.txt')).toBe('half');
  await once([], 7);

  await ada.resume_agents();
  await recorded(6);
  await ada.update_task({ task: 'T-1', assignee: 'me' });
  await runner.prints(/T-1 was taken back by a person.*R-2 ended/s);
  expect([await standing(), survivors()]).toEqual([['not_started 0'], []]);
});

test('it rides out a server restart, and so does a command inside the task', async () => {
  const first = await startServer({ env: { PORT: String(await freePort()) } });
  const { ada, queue, start, cue, recorded, starts } = await night(first, { git: false });
  await queue('Across the restart', async ({ cue, record, sh }) => {
    await cue('down');
    record({});
    sh('nightdesk done --summary "It lived."');
  });
  await queue('After it', ({ finish }) => finish());
  const runner = start(['--once']);
  await recorded(1);
  await first.stop();
  await runner.prints(/out of reach/);
  cue('down');
  await recorded(2);
  const second = await startServer({
    env: { DATABASE_URL: first.databaseUrl, PORT: String(first.app.settings.PORT) },
  });
  try {
    expect(await runner.exited, runner.output).toBe(0);
    expect(starts().map(({ ref }) => ref)).toEqual(['T-1', 'T-2']);
    expect((await ada.list_runs()).items).toMatchObject([{ report: { counts: { in_review: 2 } } }]);
    expect(await second.breaches()).toEqual([]);
  } finally {
    await second.stop();
  }
});

test('a lease that lapses, as in a long outage, ends the agent, and a new one resumes with no strike', async () => {
  const { ada, queue, start, recorded, standing, survivors } = await night(server);
  await queue('Long', ({ fs, record, hang, finish }) => {
    if (fs.existsSync('half.txt')) return finish();
    fs.writeFileSync('half.txt', '');
    record({});
    return hang();
  });
  const runner = start(['--once']);
  await recorded(2);
  await lapse(server, ada, 'T-1');
  await server.sweep();
  expect(await runner.exited, runner.output).toBe(0);
  expect([await standing(), survivors()]).toEqual([['in_review 0'], []]);
});

test('a run that was abandoned while the machine slept does not end a watching runner', async () => {
  const { ada, queue, start, recorded, standing, survivors } = await night(server);
  await queue('Long', busy);
  const runner = start(['--watch']);
  await recorded(3);
  runner.child.kill('SIGSTOP');
  await ada.update_task({ task: 'T-1', notes_for_agent: '({ finish }) => finish()' });
  await lapse(server, ada, 'T-1');
  await server.sql(`update runs set last_seen_at = now() - interval '3 hours' where workspace_id = $1`, [
    ada.workspaceId,
  ]);
  await server.sweep().finally(() => runner.child.kill('SIGCONT'));
  await runner.prints(/The server ended the run.*R-2 ended/s);
  expect([await standing(), survivors()]).toEqual([['in_review 0'], []]);
});

test('a set-up command that fails starts no agent and blames no task', async () => {
  const { ada, queue, once, starts, standing } = await night(server);
  await queue('Work', ({ finish }) => finish());
  await once(['--setup', 'echo No lock file; exit 3'], 1);
  expect([await standing(), starts()]).toEqual([['in_progress 0'], []]);
  expect((await ada.list_decisions()).items[0].reasoning).toMatch(
    /set-up command exited with status 3.*No lock file/s,
  );
});

test.each(['SIGKILL', 'SIGTERM'])(
  'after %s to the runner no process is left, and its task is ready',
  async (signal) => {
    const { ada, queue, start, once, recorded, standing, survivors, report, awake, git } =
      await night(server);
    await queue('Long', busy);
    const runner = start(['--once']);
    await recorded(3);
    runner.child.kill(signal);
    await expect.poll(report).toMatchObject({ stopped: 'interrupted' });
    expect([await standing(), survivors()]).toEqual([['in_progress 0'], []]);
    await expect.poll(awake).toBe('held\nfreed\n');
    expect(git('show', 'nightdesk/T-1:half.txt')).toBe('half');

    await ada.update_task({ task: 'T-1', notes_for_agent: '({ finish }) => finish()' });
    await once();
    expect(await standing()).toEqual(['in_review 0']);
  },
);
