import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { OPERATIONS } from '../../src/app.ts';
import { post } from '../support/client.ts';
import { useServer } from '../support/server.ts';
import { ask, brief, QUESTION } from '../support/work.ts';

const server = useServer();
let ada;
beforeAll(async () => {
  ada = await server.workspace();
});

describe('input as it really comes', () => {
  test('is read by the declared type', async () => {
    const { task } = await ada.add_task({
      title: '[1]',
      priority: 'High',
      agent_ok: 'true',
      labels: 'solo',
      acceptance_criteria: '["one", 2]',
      references: null,
      description: '',
      depends_on: 'null',
    });
    expect(await brief(ada, ` ${task.ref.toLowerCase()} `)).toMatchObject({
      title: '[1]',
      priority: 3,
      agent_ok: true,
      labels: ['solo'],
      acceptance_criteria: [{ text: 'one' }, { text: '2' }],
    });
    expect((await ada.add_task({ title: 42, priority: '2' })).task).toMatchObject({
      title: '42',
      priority: 2,
    });
    expect((await ada.add_task({ title: 'null' })).task.title).toBe('null');
    expect((await ada.list_tasks({ status: 'Not Started', limit: '2' })).items).toHaveLength(2);
  });

  test.each(['T-1', 't-1', '#1', '1', 1, ' T-1 ', 'T1'])('%j names T-1', async (task) => {
    expect((await brief(ada, task)).ref).toBe('T-1');
  });

  test.each([1, '1', [1], '[1]', ['1'], '1, 2', 'ALL', ['all']])('%j names criteria', async (criterion) => {
    const { task } = await ada.add_task({ title: 'Two', acceptance_criteria: ['a', 'b'] });
    const { unmet } = await ada.check_criterion({ task: task.ref, criterion });
    expect(unmet.map(({ n }) => n)).not.toContain(1);
  });

  test('null, "" and [] never wipe a field', async () => {
    const { task } = await ada.add_task({
      title: 'Keep',
      description: 'Words',
      labels: ['a'],
      priority: 2,
      due: '2030-01-05',
    });
    const empty = { title: '', description: null, labels: [], priority: '', due: null, assignee: ' ' };
    expect((await ada.update_task({ task: task.ref, ...empty })).changed).toEqual([]);
    expect(await brief(ada, task.ref)).toMatchObject({
      description: 'Words',
      labels: ['a'],
      priority: 2,
      due: '2030-01-05',
    });
  });

  test('any text round-trips', async () => {
    const text = fc
      .string({ unit: 'binary', minLength: 1 })
      .filter((text) => text.trim() !== '' && !text.includes('\0'));
    const roundTrips = async (description) => {
      const { task } = await ada.add_task({
        title: 'שלום 你好 👩‍👩‍👧',
        description,
        acceptance_criteria: [`a${description}z`],
      });
      expect(await brief(ada, task.ref)).toMatchObject({
        title: 'שלום 你好 👩‍👩‍👧',
        description,
        acceptance_criteria: [{ text: `a${description}z` }],
      });
    };
    await fc.assert(fc.property(text, roundTrips), {
      numRuns: 40,
      examples: [[`'); drop table tasks; -- \\ "{}"`]],
    });
  });
});

describe('bad input', () => {
  test.each([
    [{}, 'title is required'],
    [{ titel: 'x' }, 'Did you mean "title"?'],
    [{ name: 'x' }, 'Did you mean "title"?'],
    [{ title: 'x', descripton: 'x' }, 'Did you mean "description"?'],
    [{ title: 'x', colour: 'red' }, 'It takes title, description,'],
    [{ title: 'x'.repeat(501) }, 'the limit is 500 characters'],
    [{ title: 'a\0b' }, 'NUL'],
    [{ title: 'a\ud83d' }, 'lone surrogate'],
    [{ title: 'x', labels: '["\\u0000"]' }, 'labels[0] contains a NUL'],
    [{ title: ['x'] }, 'title must be text, not a list'],
    [{ title: 'x', priority: 'urgent' }, 'none, low, medium, high, not "urgent"'],
    [{ title: 'x', priority: 1.5 }, 'priority must be 0 to 3'],
    [{ title: 'x', agent_ok: 'maybe' }, 'true or false'],
    [{ title: 'x', parent: 'D-1' }, "a task's ref, such as T-42"],
    [{ title: 'x', due: '2027-02-30' }, 'not a date that exists'],
    [{ title: 'x', acceptance_criteria: Array(201).fill('x') }, 'the limit is 200'],
    [{ title: 'x', description: 'x'.repeat(100_001) }, 'the limit is 100000 characters'],
    [JSON.parse('{"title": "x", "__proto__": {}}'), 'Unknown argument "__proto__"'],
    [[], 'must be a JSON object'],
  ])('%# is refused in words', async (input, words) => {
    expect(await ada.refused.add_task(input)).toMatchObject({
      code: 'validation',
      message: expect.stringContaining(words),
    });
  });

  test('an object that is sent as text is refused with its fields', async () => {
    expect((await ada.refused.complete_task({ task: 1, checks: ['npm test'] })).message).toBe(
      'checks[0] must be a JSON object with name, passed, not "npm test".',
    );
  });

  test('limits count characters, not bytes', async () => {
    expect((await ada.add_task({ title: '😀'.repeat(500) })).task.title).toBe('😀'.repeat(500));
  });

  test.each([
    ['{"title": ', 'not JSON'],
    [new Uint8Array([123, 34, 255, 34, 58, 49, 125]), 'UTF-8'],
    [JSON.stringify({ title: 'x'.repeat(1_100_000) }), 'larger than 1 MB'],
    [`{"title": ${'['.repeat(49_000)}${']'.repeat(49_000)}}`, 'must be text'],
    [`{"title": ${'['.repeat(200_000)}${']'.repeat(200_000)}}`, 'more than 50000 values'],
  ])('a broken body %# gets a typed error', async (body, words) => {
    const response = await post(`${server.url}/api/v1/add_task`, ada.key, body);
    expect(response.status).toBe(400);
    expect((await response.json()).error).toMatchObject({
      code: 'validation',
      message: expect.stringContaining(words),
    });
  });

  test('no operation fails inside, or changes anything when it refuses, whatever it is sent', async () => {
    const person = await server.workspace();
    const agent = await person.agent('claude', { tools: ['work', 'day'] });
    await person.add_project({ title: 'Shop' });
    for (const title of ['One', 'Two', 'Three'])
      await person.queue(title, { acceptance_criteria: ['Works'] });
    await ask(agent, 'T-1');
    const odd = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom(
        1,
        2,
        'T-3',
        'D-1',
        'Shop',
        'all',
        -1,
        0,
        2 ** 31,
        2 ** 53 - 1,
        1e308,
        '\0',
        '\udc00',
        "'",
        '\\',
        '1.2.3',
        'z.z',
      ),
      fc.constantFrom(
        '9999-12-31',
        '0000-01-01',
        'in 99999999999 days',
        '999y',
        QUESTION.options,
        [{}],
        [[]],
        'constructor',
      ),
    );
    const sane = {
      task: 'T-2',
      decision: 'D-1',
      title: 'x',
      name: 'x',
      query: 'x',
      body: 'x',
      plan: 'x',
      summary: 'x',
      reason: 'x',
      criterion: 1,
      ...QUESTION,
    };
    const lastEvent = async () => (await server.sql('select max(id) from events'))[0].max;

    for (const { name, jsonSchema, callers } of OPERATIONS) {
      const names = Object.keys(jsonSchema.properties ?? {}).filter(
        (argument) => argument !== 'wait_seconds',
      );
      if (names.length === 0) continue;
      const required = Object.fromEntries(
        (jsonSchema.required ?? []).map((argument) => [argument, sane[argument]]),
      );
      const client = callers === 'agents' ? agent : person;
      const survives = async (extra) => {
        const before = await lastEvent();
        const { error } = await client.send(name, { ...required, ...extra });
        if (!error) return;
        expect(error.code, `${name}: ${error.message}`).not.toMatch(/internal|unavailable/);
        expect(await lastEvent(), name).toBe(before);
      };
      await fc.assert(
        fc.property(fc.dictionary(fc.constantFrom(...names), odd, { minKeys: 1, maxKeys: 2 }), survives),
        {
          numRuns: Number(process.env.RUNS ?? 25),
        },
      );
    }
  }, 600_000);
});
