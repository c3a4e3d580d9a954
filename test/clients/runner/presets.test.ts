// The real Claude Code and Codex, with a scripted model.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fail, finish, hang, say, shell, tool } from '../../agents/model/steps.ts';
import { canRunAgents } from '../../agents/programs.ts';
import { agentProject } from '../../agents/project.ts';
import { useServer } from '../../support/server.ts';
import { brief } from '../../support/work.ts';

const server = useServer();

/** Each program's folder as a task's shell names it, and the files of the person's instructions and login. */
const STATE = {
  claude: ['$CLAUDE_CONFIG_DIR', 'CLAUDE.md', '.credentials.json'],
  codex: ['$CODEX_HOME', 'AGENTS.md', 'auth.json'],
};

/** Claude Code works out the cost from the tokens, and prices this model's output at $20 a million. */
const PRICED = ['--', '--model', 'claude-opus-5-6'];
const cents = (amount) => ({ output: 500 * amount });

/** The dollars that each of a task's processes was told it has. */
const budgets = (model, task) => [
  ...new Set(model.requests(task).map(({ told }) => Number(/minutes and \$([\d.]*\d)/.exec(told)[1]))),
];

/** The command lines of a process and of those below it, which any user of the machine can read. */
function commandLines(pid) {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
    return [readFileSync(`/proc/${pid}/cmdline`, 'utf8'), ...children.flatMap(commandLines)];
  } catch {
    // It has ended meanwhile.
    return [];
  }
}

/** Each task's status, strikes and whether it is held, in order. */
const standing = async ({ workspaceId }) =>
  (
    await server.sql(
      `select concat_ws(' ', status, strikes, case when claim_id is not null then 'held' end) as line
       from tasks where workspace_id = $1 order by number`,
      [workspaceId],
    )
  ).map(({ line }) => line);

describe.runIf(canRunAgents).each(['claude', 'codex'])('%s', (agent) => {
  test('takes a task to review, with its work on a branch and its tokens counted', async () => {
    const { ada, model, git, queue, once, report } = await agentProject(server);
    await queue('Add the prices', [
      shell('echo Tea > prices.txt; cat README.md', { input: 500, cached: 400, output: 60 }),
      tool('comment_on_task', { task: 'T-1', body: 'Tea is in.' }, { input: 30, output: 10 }),
      finish(),
    ]);
    await once(['--agent', agent, '--', '--model', 'chosen']);

    expect(await standing(ada)).toEqual(['in_review 0']);
    expect(git('show', 'nightdesk/T-1:prices.txt')).toBe('Tea');
    expect((await brief(ada, 'T-1')).thread).toContainEqual(expect.objectContaining({ body: 'Tea is in.' }));
    expect(model.outputs('T-1')[0]).toMatch(/^Shop$/m);
    expect(model.requests('T-1')[0]).toMatchObject({
      model: 'chosen',
      told: expect.stringContaining('on the branch nightdesk/T-1'),
      tools: expect.arrayContaining(['mcp__nightdesk__ask_decision']),
    });
    expect((await report()).spent.tokens).toBe(1000);
  });

  test("has the person's instructions, a login that it can renew, and none of their other keys", async () => {
    const { model, queue, once, write, home } = await agentProject(server);
    const [folder, instructions, login] = STATE[agent];
    const keys = {
      [`.${agent}/history.jsonl`]: 'top-secret',
      '.claude.json': '{"mcpServers":{"top-secret":{}}}',
    };
    write({ ...keys, [`.${agent}/${instructions}`]: 'Write in Welsh.', [`.${agent}/${login}`]: '{}' });
    const renew = `cd ${folder}; echo '{"renewed":true}' > new; mv new ${login}`;
    await queue('Look', [
      shell(
        `cat ~/.claude.json ~/.${agent}/history.jsonl; cd ${folder}; cat .claude.json ${instructions}; ${renew}`,
      ),
      finish(),
    ]);
    await once(['--agent', agent]);
    expect(model.outputs('T-1')[0]).toContain('Write in Welsh.');
    expect(model.outputs('T-1')[0]).not.toContain('top-secret');
    expect(readFileSync(join(home, `.${agent}`, login), 'utf8')).toBe('{"renewed":true}');
  });

  test("keeps the task's key out of its arguments", async () => {
    const { model, queue, nightdesk } = await agentProject(server);
    await queue('Long', [hang()]);
    const runner = nightdesk(['runner', '--once', '--agent', agent]);
    await model.asked(1);
    const processes = commandLines(runner.child.pid).join('\n');
    expect(processes).toContain(agent === 'claude' ? '--mcp-config' : 'mcp_servers.nightdesk.url');
    expect(processes).not.toMatch(/ndt?_[\w-]{32}/);
  });

  test.each([
    ['is signed out', fail(401), /401|API key|authenticat/i],
    ['is over a rate limit', fail(429), /429|rate limit/i],
  ])('one task is enough to tell that it %s, and the task is not blamed', async (_, failure, note) => {
    const { ada, queue, once, report } = await agentProject(server);
    await queue('Only one', [failure]);
    await once(['--agent', agent], 1);
    expect(await standing(ada)).toEqual(['in_progress 0']);
    expect((await brief(ada, 'T-1')).resume_note).toMatch(note);
    expect((await report()).stopped).toBe('agents_failing');
  });

  test('is ended with the runner, and its task is given back', async () => {
    const { ada, model, queue, nightdesk, report } = await agentProject(server);
    await queue('Long', [hang()]);
    const runner = nightdesk(['runner', '--once', '--agent', agent]);
    await model.asked(1);
    runner.child.kill('SIGTERM');
    expect(await runner.exited, runner.output).toBe(1);
    expect(await standing(ada)).toEqual(['in_progress 0']);
    expect((await report()).stopped).toBe('interrupted');
  });
});

describe.runIf(canRunAgents)('claude', () => {
  test('gets a share of the budget, and its cost is reported', async () => {
    const { ada, model, queue, once, report } = await agentProject(server);
    await ada.update_settings({ night_budget: { max_cost_usd: 10 } });
    // Neither ends before both have begun.
    const work = (request) => model.asked(2).then(() => finish(cents(25))(request));
    for (const title of ['One', 'Two']) await queue(title, [work]);
    await once(['--agent', 'claude', '--parallel', '2', ...PRICED]);

    expect(await standing(ada)).toEqual(['in_review 0', 'in_review 0']);
    expect([budgets(model, 'One'), budgets(model, 'Two')]).toEqual([[5], [5]]);
    expect((await report()).spent).toMatchObject({ cost_usd: 0.5, tokens: 25_000 });
  });

  test('with no sandbox, runs the commands that are allowed, and the report names the others', async () => {
    const { model, queue, once, report } = await agentProject(server, { 'sum.js': 'console.log(40 + 2)' });
    await queue('One', [shell('node sum.js'), shell('git push'), finish()]);
    await once(['--agent', 'claude', '--no-sandbox', '--allow', 'node sum.js']);
    expect(model.outputs()[0]).toBe('42');
    expect((await report()).summary).toContain('T-1: The agent program did not allow: git push');
  });

  test('stops when its share is used up, and resumes with what the others left', async () => {
    const { ada, model, queue, once, report } = await agentProject(server);
    await queue('Costly', [shell('ls', cents(200)), finish()]);
    await once(['--agent', 'claude', '--parallel', '2', '--max-cost', '$4', ...PRICED]);

    expect(budgets(model)).toEqual([2, 1]);
    expect(model.requests()[1].task.resume_note).toContain('spent its share of the budget');
    expect(await standing(ada)).toEqual(['in_review 0']);
    expect((await report()).spent.cost_usd).toBe(2);
  });

  test('is never promised the same dollars by two runners', async () => {
    const { ada, model, queue, nightdesk } = await agentProject(server);
    await ada.update_settings({ night_budget: { max_cost_usd: 1 } });
    const cue = Promise.withResolvers();
    const work = (request) => cue.promise.then(() => finish(cents(40))(request));
    await queue('One', [work], { labels: 'one' });
    await queue('Two', [finish()], { labels: 'two' });
    const start = (label) =>
      nightdesk(['runner', '--once', '--agent', 'claude', '--label', label, ...PRICED]);
    const first = start('one');
    await model.asked(1);
    const second = start('two');
    const promised = 'select promised_usd::float from runs where workspace_id = $1 order by number';
    await expect
      .poll(() => server.sql(promised, [ada.workspaceId]))
      .toEqual([{ promised_usd: 1 }, { promised_usd: 0 }]);
    expect(await standing(ada)).toEqual(['in_progress 0 held', 'not_started 0']);

    cue.resolve();
    expect([await first.exited, await second.exited]).toEqual([0, 0]);
    // Half of what is left if the first runner is still alive, and else all of it.
    expect([budgets(model, 'One'), budgets(model, 'Two')]).toEqual([[1], [expect.toBeOneOf([0.3, 0.6])]]);
  });

  test('is interrupted before it is ended, so that its cost still counts', async () => {
    const { ada, model, queue, nightdesk, report } = await agentProject(server);
    await queue('Long', [shell('ls', cents(30)), hang()]);
    const runner = nightdesk(['runner', '--once', '--agent', 'claude', ...PRICED]);
    await model.asked(2);
    await ada.pause_agents();
    expect(await runner.exited, runner.output).toBe(7);
    expect(await report()).toMatchObject({ stopped: 'paused', spent: { cost_usd: 0.3, tokens: 15_000 } });
  });

  test('doctor says when an exported key would be billed in place of a subscription', async () => {
    const { nightdesk, write } = await agentProject(server, { 'nightdesk.yaml': 'agent: claude' });
    write({ '.claude/.credentials.json': '{}' });
    const doctor = nightdesk(['doctor']);
    expect(await doctor.exited).toBe(1);
    expect(doctor.output).toMatch(/✗ agent +ANTHROPIC_API_KEY is set, so Claude Code bills that key/);
  });

  test('says so when it has no login at all', async () => {
    const { ada, model, queue, once } = await agentProject(server);
    await queue('Only one', []);
    await once(['--agent', 'claude'], 1, { env: { ANTHROPIC_API_KEY: undefined } });
    expect(model.requests()).toEqual([]);
    expect(await standing(ada)).toEqual(['in_progress 0']);
    expect((await brief(ada, 'T-1')).resume_note).toContain(
      'The agent exited with status 1.\n\nThe last output:\nNot logged in',
    );
  });
});

describe.runIf(canRunAgents)('codex', () => {
  test('with no sandbox, keeps its own, and reports tokens and no cost', async () => {
    const { model, queue, once, report } = await agentProject(server);
    await queue('One', [shell('touch ~/outside'), finish(), say('Bye.', { input: 900, output: 100 })]);
    expect((await once(['--agent', 'Codex', '--no-sandbox'])).output).toContain('tokens and no cost');
    expect(model.outputs()[0]).toContain('Read-only file system');
    expect((await report()).spent).toMatchObject({ cost_usd: null, tokens: 1000 });
  });
});
