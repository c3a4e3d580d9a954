// The official clients, given only the address, and the consent page in a real browser.
import * as modern from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, test } from 'vitest';
import { PASSWORD, signedIn } from '../../features/people/browser.ts';
import { button, faultsOf, sees, useBrowser, WIDTHS } from '../../support/control-room.ts';
import { useServer } from '../../support/server.ts';
import { connectionsOf, loopback, newApp, queryOf } from './app.ts';

const server = useServer();
const browser = useBrowser();

const INFO = { name: 'nightdesk-tests', version: '1' };
const CLIENTS = {
  '1.x': { client: () => new Client(INFO), Transport: StreamableHTTPClientTransport },
  '2.x': {
    client: () => new modern.Client(INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    Transport: modern.StreamableHTTPClientTransport,
  },
};

/** What the SDK asks of an app: a place to keep things, and a browser. */
function authProviderFor(page, redirectUrl) {
  const provider = {
    redirectUrl,
    clientMetadata: { client_name: 'Desk pet', redirect_uris: [redirectUrl] },
    redirectToAuthorization: (url) => page.goto(url.href),
  };
  for (const name of ['clientInformation', 'tokens', 'codeVerifier', 'discoveryState']) {
    let kept;
    provider[name] = () => kept;
    provider[`save${name[0].toUpperCase()}${name.slice(1)}`] = (value) => {
      kept = value;
    };
  }
  return provider;
}

test.each(Object.keys(CLIENTS))(
  'the %s client connects through a sign-in, calls and refreshes',
  async (era) => {
    const email = `${era}@example.com`;
    const ada = await server.workspace({ email });
    await signedIn(server, ada, PASSWORD);
    const page = await browser.visit(1280);
    const authProvider = authProviderFor(page, `${await loopback()}/back`);
    const { client, Transport } = CLIENTS[era];
    const transport = () => new Transport(new URL('/mcp', server.url), { authProvider });

    const first = transport();
    await expect(client().connect(first)).rejects.toThrow(/unauthorized/i);
    await page.getByLabel('Email').fill(email);
    await page.getByLabel('Password').fill(PASSWORD);
    await button(page, 'Sign in').click();
    await sees(page, 'Desk pet');
    expect(await connectionsOf(ada)).toEqual([]);
    await button(page, 'Allow').click();
    await sees(page, 'Back in the app');
    const { code, iss } = queryOf(page.url());
    await first.finishAuth(code, iss);

    const mcp = client();
    await mcp.connect(transport());
    const whoami = async () => (await mcp.callTool({ name: 'whoami' })).structuredContent;
    expect(await whoami()).toMatchObject({
      name: 'Desk pet',
      person: 'Ada',
      scope: 'write',
      tools: ['work', 'day'],
    });
    const before = authProvider.tokens();
    await server.sql(`update oauth_records set expires_at = now() where kind = 'AccessToken'`);
    expect((await whoami()).name).toBe('Desk pet');
    expect(authProvider.tokens().refresh_token).not.toBe(before.refresh_token);
    const [connection, ...others] = await connectionsOf(ada);
    expect([connection.policies, others]).toEqual([undefined, []]);
    await mcp.close();
  },
);

test("the person's choices become the key's, and Cancel gives nothing", async () => {
  const ada = await server.workspace();
  await ada.add_project({ title: 'Shop' });
  await ada.agent('notes');
  const app = await newApp(server.url, ada);
  const page = await browser.open(ada, 1280, app.address());
  await sees(page, 'An agent has this name already');
  await button(page, 'Cancel').click();
  await sees(page, 'Back in the app');
  expect(queryOf(page.url()).error).toBe('access_denied');
  expect(await connectionsOf(ada)).toEqual([]);

  await page.goto(app.address());
  await page.getByLabel("Agent's name").fill('Planner');
  await page.getByLabel('Sees').selectOption('Shop');
  await page.getByLabel('Plan your day').uncheck();
  await page.getByLabel('May queue work for me').check();
  const address = page.url();
  await button(page, 'Allow').click();
  await sees(page, 'Back in the app');
  expect(await connectionsOf(ada)).toMatchObject([
    { name: 'Planner', project: 'Shop', tools: ['work'], policies: { delegate: 'allow' } },
  ]);
  await page.goto(address);
  await sees(page, 'This request does not work');
});

test('no other page can frame the consent page', async () => {
  const app = await newApp(server.url, await server.workspace());
  const page = await app.tab(await app.ask(), undefined, { accept: 'text/html' });
  expect(page.headers.get('content-security-policy')).toContain("frame-ancestors 'none'");
});

const HOSTILE = `<img src=x onerror=alert(1)>\u202e\nZ${'\u0301'.repeat(80)}${'W'.repeat(400)}`;

test.each(WIDTHS.flatMap((width) => ['light', 'dark'].map((colorScheme) => [width, colorScheme])))(
  'a hostile name stays text, on a page without faults at %i px, %s',
  async (width, colorScheme) => {
    const ada = await server.workspace();
    const app = await newApp(server.url, ada, { metadata: { client_name: HOSTILE } });
    const page = await browser.open(ada, width, app.address(), { colorScheme });
    await sees(page, 'Returns to');
    const [name, redirect] = await page.getByRole('definition').allInnerTexts();
    expect(name).toMatch(/^<img src=x onerror=alert\(1\)> Z\u0301{3}W+…\n/);
    expect(redirect).toMatch(/^127\.0\.0\.1:\d+\n/);
    expect(await faultsOf(page)).toEqual([]);
  },
);
