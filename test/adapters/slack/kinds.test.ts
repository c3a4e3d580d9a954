import { describe, expect, test } from 'vitest';
import { livePartsOf } from '../../support/slack-limits.ts';
import { useSlack } from '../../support/slack-server.ts';

describe.each(['socket', 'http'])('over %s', (mode) => {
  const { slack, server } = useSlack({ mode });
  const taskOf = async (owner, task = 'T-1') => (await owner.get_task({ task })).task;

  test('a question with no options offers its recommendation', async () => {
    const { owner, agent, user } = await server.desk();
    await agent.ask_decision({
      question: 'Tabs?',
      recommendation: 'Spaces',
      reasoning: 'The linter says so.',
    });
    const message = await user.message('*Recommended:* Spaces');
    await user.click(message);
    expect((await owner.get_decision({ decision: 'D-1' })).decision.answer.label).toBe('Spaces');
  });

  test('a plan is approved in one click only if all of it is shown', async () => {
    const { owner, agent, user } = await server.desk();
    const propose = async (title, plan) =>
      agent.propose_plan({ task: await owner.queue(title), plan, steps: ['Measure'] });
    await propose('Long', `${'Tidy up. '.repeat(2000)}Then drop the database.`);
    const long = await user.message('Long');
    expect(long.labels).toEqual(['Read and decide…', 'Revise…']);

    await propose('Short', `## Aim\n${'Tidy up. '.repeat(700)}The end.`);
    const short = await user.message('Short');
    expect(short.words).toMatch(/\*Aim\*.*The end\.\n\*Steps\*\n1\. Measure/s);
    expect(short.labels).toEqual(['Approve', 'Revise…']);
    await user.click(short);
    expect((await short.rewritten()).words).toContain('Ada chose *Approve*');
  });

  test('a completion shows what is unmet, and then Accept is not the primary button', async () => {
    const { owner, agent, user } = await server.desk();
    const task = await owner.queue('Export', { acceptance_criteria: ['It opens in Excel'] });
    await agent.claim_task({ task });
    await agent.propose_completion({
      task,
      summary: 'Done, **mostly**.',
      checks: [{ name: 'lint', passed: false }],
      links: [
        'https://example.com/pull/1?a&b',
        'https://example.com|bank',
        'https://bank.example@example.com',
      ],
    });
    const message = await user.message('Done, *mostly*.');
    expect(message.words).toMatch(/Not met\*\n• Check failed: lint\n.*✗ It opens in Excel.*✗ lint/s);
    expect(livePartsOf(message)).toEqual([
      '<https://example.com/pull/1?a&amp;b>',
      `<${server.url}/d/D-1|Open D-1 in the Control Room>`,
    ]);
    expect(message.buttons.map(({ style }) => style)).toEqual([undefined, undefined]);
    await user.click(message, 'Accept');
    expect((await taskOf(owner)).status).toBe('done');
  });

  test('a review is rewritten when its criteria change, and the old button no longer accepts', async () => {
    const { owner, agent, user } = await server.desk();
    const task = await owner.queue('Export');
    await agent.propose_completion({ task, summary: 'All done.' });
    const message = await user.message('All done.');
    const [stale] = message.buttons;
    await owner.update_task({ task, add_criteria: ['It opens in Excel'] });
    await expect.poll(() => message.words).toContain('Criterion 1 is not met');
    await user.click(message, stale);
    expect((await taskOf(owner)).status).toBe('in_review');
    await user.click(message, 'Accept');
    expect((await taskOf(owner)).status).toBe('done');
  });

  test('a proposal can be rejected', async () => {
    const { agent, user } = await server.desk();
    await agent.add_task({ title: 'Rewrite it all', propose: true });
    const message = await user.message('Rewrite it all');
    await user.click(message, 'Reject');
    expect((await message.rewritten()).words).toContain('Ada chose *Reject*');
  });

  test('a withdrawn and an expired question say so, and a late click hears it', async () => {
    const { agent, owner, user, ask } = await server.desk();
    const decision = await ask({ question: 'Withdrawn?' });
    await ask({ question: 'Expired?', expires_in_minutes: 60 });
    const [withdrawn, expired] = [await user.message('Withdrawn?'), await user.message('Expired?')];
    const [stale] = expired.buttons;
    await agent.withdraw_decision({ decision, reason: 'Found it.' });
    await server.sql('update decisions set expires_at = now() where workspace_id = $1 and number = 2', [
      owner.workspaceId,
    ]);
    await server.sweep();
    expect((await withdrawn.rewritten()).words).toContain('Withdrawn by claude\nFound it.');
    expect((await expired.rewritten()).words).toContain('Expired without an answer');
    await user.click(expired, stale);
    await expect.poll(() => user.whispered).toEqual(['D-2 has expired. Nothing was changed.']);
  });

  test("a decision follows its task to a new owner, and the old owner's buttons go", async () => {
    const { owner, user, ask } = await server.desk();
    const bob = slack.user('bob@example.com');
    await owner.member('bob');
    await ask();
    const old = await user.message();
    await owner.update_task({ task: 'T-1', owner: 'bob' });
    expect((await old.rewritten()).words).toBe('➡️ D-1 is no longer answered here. It waits for bob.');
    const message = await bob.message('Which one?');
    await bob.click(message);
    expect((await message.rewritten()).words).toContain('bob chose *Postgres*');
  });

  test('open decisions follow a person to another Slack account, and the old one can no longer decide', async () => {
    const { owner, user, ask } = await server.desk();
    await ask();
    const old = await user.message();
    const [stale] = old.buttons;
    const other = slack.user();
    await other.say((await owner.create_slack_code()).code);
    await other.message('Which one?');
    expect(old.buttons).toEqual([]);
    await user.click(old, stale);
    await expect.poll(() => user.whispered).toEqual([expect.stringContaining('not linked')]);
  });

  test('the person hears when the budget keeps the answered task from resuming, and can raise it', async () => {
    const { owner, agent, user, ask } = await server.desk();
    await ask();
    await owner.update_settings({ night_budget: { max_cost_usd: 1 } });
    await agent.start_run();
    await agent.check_night_budget({ cost_usd: 2 });
    await user.click(await user.message());
    const modal = await user.open(await user.whisper('no run will resume T-1'), 'Raise the budget…');
    expect(modal.words).toContain('It is now 1.');
    await user.submit({ max_cost_usd: '7.5' });
    expect((await agent.next_task()).task.ref).toBe('T-1');
    expect((await owner.get_settings()).settings.night_budget.max_cost_usd).toBe(1);
  });

  test('a question that an undo opens again gets a new message', async () => {
    const { owner, agent, user, ask } = await server.desk();
    const decision = await ask();
    const first = await user.message();
    const { run } = await agent.start_run();
    await agent.withdraw_decision({ decision });
    await first.rewritten();
    await owner.undo({ run: run.ref });
    await server.idle();
    expect(user.messages.map(({ buttons }) => buttons.length)).toEqual([0, 3]);
  });

  test('whoever ends their link hears no more, and only a code brings them back', async () => {
    const { owner, user, ask } = await server.desk();
    await ask();
    const message = await user.message();
    await owner.unlink_slack();
    expect((await message.rewritten()).controls).toEqual([]);
    await ask({ question: 'Meanwhile?' });
    await server.idle();
    expect((await user.command('inbox')).words).toContain('not linked');
    expect(user.messages).toHaveLength(1);
    expect((await owner.get_health()).failing_slack).toBeUndefined();

    await user.say((await owner.create_slack_code()).code);
    await server.idle();
    expect(user.messages.filter(({ buttons }) => buttons.length > 0)).toHaveLength(2);
  });

  test('10,000 characters of <>& post and update', async () => {
    const { owner, user, ask } = await server.desk();
    const text = '<>&'.repeat(3334);
    const decision = await ask({ question: text, reasoning: text });
    const message = await user.message('too long to show whole');
    await owner.decide({ decision, choice: 'o2', note: text });
    expect((await message.rewritten()).buttons).toEqual([]);
  });

  test('a message that Slack finds too long goes out shorter, and a plan then loses its button', async () => {
    const { owner, agent, user } = await server.desk();
    slack.fail('chat.postMessage', 'msg_blocks_too_long');
    await agent.propose_plan({ task: await owner.queue('Translate'), plan: '語'.repeat(7000) });
    expect((await user.message('too long to show whole')).labels).not.toContain('Approve');
  });

  test('an expired code links nobody, an agent gets none, and other words are answered but not bots', async () => {
    const { owner, agent, user } = await server.desk({ email: 'ada@localhost' });
    expect((await agent.refused.create_slack_code()).code).toBe('forbidden');
    const { code } = await owner.create_slack_code();
    await user.say(code, { bot_id: 'B0BOT' });
    await user.say('Use SQLite', { thread_ts: '1.000001' });
    expect((await user.message('did not take that as an answer')).thread_ts).toBe('1.000001');
    await server.sql('update slack_codes set expires_at = now()');
    await user.say(code);
    await user.message('has expired');
    expect(user.messages).toHaveLength(2);
    expect((await owner.get_slack_status()).linked).toBe(false);
  });
});
