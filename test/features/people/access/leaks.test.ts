// Every operation is called with valid input by each kind of caller who may not see Ada's private work.
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { OPERATIONS } from '../../../../src/app.ts';
import { objection } from '../../../../src/core/permit.ts';
import { PROMPTS } from '../../../../src/features/guidance/prompts.ts';
import { RESOURCES } from '../../../../src/features/guidance/resources.ts';
import { newApp } from '../../../adapters/oauth/app.ts';
import { mcpClient, restClient } from '../../../support/client.ts';
import { useServer } from '../../../support/server.ts';
import { signedIn } from '../browser.ts';
import { addPrivateWork, callsOf } from './private-work.ts';

const server = useServer();
const tools = ['work', 'day'];
let ada, claude, ids, owner, member, stranger;

beforeAll(async () => {
  ada = await server.workspace();
  claude = await ada.agent('claude', { tools });
  ids = await addPrivateWork(server, ada, claude);
  await ada.member('cy');
  [owner, member] = [await ada.member('olga', 'owner'), await ada.member('bob')];
  stranger = await server.workspace({ email: 'eve@example.com' });
});

async function taskKeyOf(person) {
  const agent = await person.agent('runner', { tools });
  const { key } = await agent.claim_task({ task: await person.queue('Own work'), task_key: true });
  return restClient(server.url, key);
}

async function sessionOf(person) {
  const tab = await signedIn(server, person);
  return { send: (name, input) => tab.api[name](input) };
}

async function appOf(person) {
  const { access_token } = await (await newApp(server.url, person)).connect();
  return mcpClient(server.url, access_token);
}

const STRANGERS = {
  'another workspace': () => stranger,
  "another workspace's agent": () => stranger.agent('claude', { tools }),
};
const OUTSIDERS = {
  ...STRANGERS,
  'another owner': () => owner,
  "another owner's shared agent": () => owner.agent('helper', { tools, shared: true }),
  "another owner's delegate": () => owner.agent('delegate', { tools, delegate: true }),
  "another owner's read key": () => owner.agent('reader', { tools, scope: 'read' }),
  "another owner's task key": () => taskKeyOf(owner),
  'a member': () => member,
  "a member's browser": () => sessionOf(member),
  "a member's agent": () => member.agent('claude', { tools }),
  "a member's OAuth app": () => appOf(member),
  "Ada's agent with a project key": () => ada.agent('claude', { tools, project: 'Shop' }),
  "Ada's own project key": () => ada.agent('laptop', { person: true, project: 'Shop' }),
};

/** Every row of Ada's workspace, less what mere reading leaves behind: the call log, feed positions and last use. */
async function everything() {
  const tables = await server.sql(`
    select table_name from information_schema.columns
    where table_schema = 'nightdesk' and column_name = 'workspace_id' and table_name not in ('calls', 'counters') order by 1`);
  const rows = tables.map(
    ({ table_name }) =>
      `select (to_jsonb(r) - 'position' - 'last_used_at')::text from ${table_name} r where workspace_id = $1`,
  );
  return server.sql(`${rows.join(' union all ')} order by 1`, [ada.workspaceId]);
}

const asDryRun = ({ effect }, input) => (effect === 'reads' ? input : { ...input, dry_run: true });

/** Calls an operation, and says whether the call got as far as its handler. */
async function call(client, operation, input) {
  const handler = vi.spyOn(operation, 'run');
  const result = await client.send(operation.name, input);
  // A browser's set_password runs a copy of the operation, so success counts too.
  const reached = handler.mock.calls.length > 0 || !result.error;
  handler.mockRestore();
  return { result, reached };
}

test('the calls are valid, and what they name is there for Ada or her agent', async () => {
  for (const operation of OPERATIONS) {
    const client = operation.callers === 'agents' ? claude : ada;
    for (const { input } of callsOf(operation, ids)) {
      const { error } = await client.send(operation.name, asDryRun(operation, input));
      const isDeleted = input.task === 'T-5';
      expect
        .soft(error?.code ?? 'ok', `${operation.name} ${JSON.stringify(input)}: ${error?.message}`)
        .not.toMatch(isDeleted ? /validation|internal/ : /validation|internal|not_found/);
    }
  }
});

test.each(Object.keys(OUTSIDERS))(
  '%s learns nothing of private work from any operation, and cannot touch it',
  async (name) => {
    const client = await OUTSIDERS[name]();
    // Only an owner may lift it, and these are more calls than it allows.
    await server.sql('update keys set rate_limit = 0');
    const hidden = name in STRANGERS ? /SECRET|INTERNAL|internal@/ : /SECRET/;
    const whoami = vi.spyOn(server.app.pipeline.find('whoami'), 'run');
    await client.send('whoami', {});
    const { caller } = whoami.mock.calls[0][0];
    whoami.mockRestore();
    const before = await everything();
    for (const operation of OPERATIONS.filter(({ toolset }) => toolset || caller.via !== 'mcp')) {
      for (const { input, isPrivate } of callsOf(operation, ids)) {
        // What names something private is sent for real.
        const { result, reached } = await call(
          client,
          operation,
          isPrivate ? input : asDryRun(operation, input),
        );
        const told = JSON.stringify(result);
        const label = `${operation.name} ${JSON.stringify(input)} gave ${told.slice(0, 300)}`;
        expect.soft(reached, label).toBe(!objection(caller, operation));
        expect.soft(told.replace(/\\"INTERNAL (goal|area)\\"/, ''), label).not.toMatch(hidden);
        expect.soft(result.error?.code ?? 'ok', label).not.toMatch(/validation|internal/);
        if (isPrivate && !result.error) expect.soft(result.items, label).toEqual([]);
        if (isPrivate && result.error) expect.soft(result.error.code, label).toMatch(/not_found|forbidden/);
      }
    }
    expect(await everything()).toEqual(before);
  },
);

test.each(Object.keys(OUTSIDERS).filter((name) => /agent|app$/.test(name)))(
  '%s learns nothing from prompts and resources',
  async (name) => {
    const { mcp } = await mcpClient(server.url, (await OUTSIDERS[name]()).key);
    const uris = RESOURCES.flatMap(({ uri }) =>
      ['T-1', 'T-3'].map((ref) => uri.replace('{ref}', ref).replace('{?since}', '')),
    );
    const results = await Promise.allSettled([
      mcp.listResources(),
      mcp.complete({
        ref: { type: 'ref/prompt', name: 'triage_task' },
        argument: { name: 'task', value: '' },
      }),
      ...uris.map((uri) => mcp.readResource({ uri })),
      ...PROMPTS.map(({ name }) =>
        mcp.getPrompt({ name, arguments: name === 'triage_task' ? { task: 'T-1' } : {} }),
      ),
    ]);
    expect(results.filter(({ status }) => status === 'fulfilled').length).toBeGreaterThan(8);
    expect(JSON.stringify(results.map(({ value }) => value))).not.toMatch(/SECRET|\bT-[12]\b/);
  },
);

/** A paused runner still says that it is alive, and ends its run. */
const RUNNERS_OWN = ['check_in', 'stop_run'];

test.each([
  ['a read key', { scope: 'read' }, () => {}, /forbidden/],
  ['a denied agent', {}, ({ id }) => ada.set_policy({ key: id, tool: '*', rule: 'deny' }), /forbidden/],
  ['a paused agent', {}, () => ada.pause_agents(), /agents_paused|forbidden/, RUNNERS_OWN],
])(
  '%s reads as before, and changes nothing through any operation, resource or prompt',
  async (_, grant, restrict, codes, excepted = []) => {
    const rest = await ada.agent('claude', { tools, ...grant });
    await restrict(rest);
    onTestFinished(() => ada.resume_agents());
    const mcp = await mcpClient(server.url, rest.key);
    const before = await everything();
    for (const operation of OPERATIONS.filter(({ name }) => !excepted.includes(name))) {
      const [{ input }] = callsOf(operation, ids);
      for (const agent of [rest, mcp]) {
        const { error } = await agent.send(operation.name, input);
        if (operation.effect !== 'reads' || operation.callers === 'people')
          expect(error?.code, operation.name).toMatch(codes);
        else if (agent === rest) expect(error, operation.name).toBeUndefined();
      }
    }
    for (const { uri } of RESOURCES)
      await mcp.mcp.readResource({ uri: uri.replace('{ref}', 'T-1').replace('{?since}', '') });
    for (const { name, arguments: args } of PROMPTS) {
      await mcp.mcp.getPrompt({
        name,
        arguments: args.some(({ required }) => required) ? { task: 'T-1' } : {},
      });
    }
    expect(await everything()).toEqual(before);
  },
);
