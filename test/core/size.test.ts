import * as fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { clip } from '../../src/core/text.ts';
import { mcpClient } from '../support/client.ts';
import { useServer } from '../support/server.ts';
import { ask, times } from '../support/work.ts';

const server = useServer();
const tokensOf = (result) => countTokens(JSON.stringify(result), { disallowedSpecial: new Set() });
const noise = async (unit, length, seed) => (await fc.sample(unit, { numRuns: length, seed })).join('');
const between = (min, max) => fc.noBias(fc.integer({ min, max })).map((code) => String.fromCodePoint(code));

const TEXTS = {
  prose: (length) => 'The quick brown fox jumps over the lazy dog. '.repeat(length / 45),
  chinese: (length) => noise(between(0x4e00, 0x9fa5), length, 1),
  emoji: (length) => noise(fc.constantFrom('👩‍👩‍👧', '🇯🇵', '🧑🏿‍🚀', '🦑'), length / 5, 2),
  symbols: (length) => noise(between(33, 126), length, 3),
  letters: (length) => noise(between(97, 122), length, 4),
  quotes: (length) => noise(fc.constantFrom('"', '\\', '\u0001', 'a\n'), length / 2, 5),
};

test('a cut falls between whole characters', async () => {
  const characters = fc.array(fc.constantFrom('a', ' ', '中', '😀', '👩‍👩‍👧', '🇯🇵', '🇫🇷', 'e\u0301', 'ก้'), {
    minLength: 1,
    maxLength: 300,
    size: 'max',
  });
  await fc.assert(
    fc.property(characters, fc.integer({ min: 1, max: 600 }), (parts, length) => {
      const cut = clip(parts.join(''), length);
      expect(cut.length).toBeLessThanOrEqual(length);
      const wholes = parts.map((_, count) => `${parts.slice(0, count).join('')}…`);
      expect([...wholes, parts.join('')]).toContain(cut);
    }),
  );
});

test.each(Object.keys(TEXTS))('a long text of %s is cut to fit, and can be read to its end', async (kind) => {
  const ada = await server.workspace();
  const description = await TEXTS[kind](60_000);
  const task = await ada.queue('Long', { description });
  const agent = await mcpClient(server.url, (await ada.agent()).key);
  const claimed = await agent.next_task();
  expect(tokensOf(claimed)).toBeLessThan(10_000);

  const [mark, start] = /… \[cut; read on with get_task, field "description", offset (\d+)\]$/.exec(
    claimed.task.description,
  );
  let read = claimed.task.description.slice(0, -mark.length);
  for (let offset = Number(start); offset !== undefined; ) {
    const piece = await agent.get_task({ task, field: 'description', offset });
    expect(piece.text.isWellFormed()).toBe(true);
    expect(tokensOf(piece)).toBeLessThan(10_000);
    read += piece.text;
    offset = piece.next_offset;
  }
  expect(read).toBe(description);
});

test('a list that is cut holds only its own items, and `cut` says how many are left out', async () => {
  const ada = await server.workspace();
  const text = await TEXTS.chinese(400);
  const acceptance_criteria = Array.from({ length: 200 }, (_, index) => `${index}${text}`);
  await ada.queue('Long', { acceptance_criteria });
  await ada.queue('Short');
  const agent = await ada.agent();
  const { task, cut } = await agent.next_task();
  const kept = task.acceptance_criteria.length;
  expect(kept).toBeLessThan(200);
  expect(task.acceptance_criteria.map(({ n }) => n)).toEqual(Array.from({ length: kept }, (_, n) => n + 1));
  expect(cut).toContainEqual({
    field: 'task.acceptance_criteria',
    items_left_out: 200 - kept,
    next: expect.any(String),
  });
  expect(await agent.next_task()).not.toHaveProperty('cut');
});

test('every result stays bounded when everything is as long as it may be', async () => {
  const ada = await server.workspace();
  const chinese = await TEXTS.chinese(100_000);
  const long = (length) => chinese.slice(0, length);
  const many = (count, length) => Array.from({ length: count }, (_, index) => `${index}${long(length)}`);
  const task = await ada.queue(long(500), {
    description: long(100_000),
    acceptance_criteria: many(200, 400),
    labels: many(200, 400),
  });
  await times(60, () => ada.queue(long(500), { labels: many(3, 400), due: '2020-01-01' }));
  const agent = await mcpClient(server.url, (await ada.agent()).key);
  await agent.start_run();
  await ada.update_settings({ night_budget: { max_tasks: null, max_open_questions: null } });
  await times(10, () => ada.comment_on_task({ task, body: long(20_000) }));
  const decision = await ask(agent, task, { question: long(20_000), reasoning: long(20_000) });
  await ada.decide({ decision, note: long(20_000), remember: true });
  await times(40, (index) => ask(agent, `T-${index + 2}`, { question: long(2000) }));

  const results = {
    claim: await agent.claim_task({ task }),
    check: await agent.check_criterion({ task, criterion: 1 }),
    refusal: await agent.refused.complete_task({ task }),
    plan: await agent.propose_plan({ task, plan: long(100_000), steps: many(200, 400) }),
    rendered: await agent.render_plan({ task }),
    decision: await agent.get_decision({ decision }),
    digest: await agent.get_digest(),
    open: await agent.list_open_decisions(),
    mine: await agent.list_my_tasks({ limit: 200 }),
    found: await agent.search({ query: long(2), limit: 200 }),
    activity: await agent.get_activity({ limit: 200 }),
    prompt: await agent.mcp.getPrompt({ name: 'triage_task', arguments: { task } }),
    report: await agent.end_run({ summary: long(20_000) }),
  };
  for (const [name, result] of Object.entries(results)) expect(tokensOf(result), name).toBeLessThan(10_000);
  expect(results.claim.claim_id).toHaveLength(36);
  expect(results.claim.task.next).toContain('follow the answer');

  const seen = new Set();
  for (let page = { next_cursor: '' }; page.next_cursor !== undefined; ) {
    page = await agent.list_tasks({ limit: 200, cursor: page.next_cursor });
    expect(tokensOf(page)).toBeLessThan(10_000);
    for (const { ref } of page.items) seen.add(ref);
  }
  expect(seen.size).toBe(61);
});
