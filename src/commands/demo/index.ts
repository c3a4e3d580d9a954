// `nightdesk demo`: a throwaway workspace, in which a scripted agent works a sample backlog over MCP.
import { once } from 'node:events';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { App } from '../../app.ts';
import { harmless, oneLine } from '../../clients/cli/text.ts';
import { machineTimezone } from '../../core/local-time.ts';
import { clip } from '../../core/text.ts';
import { actFor, createWorkspace, issuePersonalKey, makeSignInLink } from '../../features/people/index.ts';
import { invocation } from '../../platform/invocation.ts';
import { createLog } from '../../platform/log.ts';
import { readSettings } from '../../platform/settings.ts';
import { writeLogin } from '../../platform/stored-login.ts';
import { serve } from '../../serve.ts';
import { SHOP } from './backlog.ts';
import { asAgent, asOwner } from './callers.ts';
import { fillDay } from './day.ts';
import { fillBacklog } from './evening.ts';
import { workMorning } from './morning.ts';
import { playNight } from './night.ts';

const AGENT = 'Scripted agent';

const say = (line: string) => console.log(`${AGENT}: ${clip(oneLine(harmless(line)), 200)}`);

/** Makes the workspace, and lets its owner in by a link and from the terminal. */
function openShop({ database, url, settings }: App) {
  return database.transaction(async (db) => {
    const { person } = await createWorkspace(db, { ...SHOP, timezone: machineTimezone() });
    return actFor(db, { personId: person.id, url }, async (owner) => {
      const { key } = await issuePersonalKey(owner, "This machine's terminal");
      writeLogin(settings.NIGHTDESK_HOME, { url, key });
      return { personId: person.id, link: makeSignInLink(owner) };
    });
  });
}

async function play(app: App, signal: AbortSignal): Promise<void> {
  const { personId, link } = await openShop(app);
  const owner = asOwner(app, personId);
  const samples = await fillBacklog(owner);
  await fillDay(owner, samples);
  const { key } = await owner('create_key', { name: AGENT, rate_limit: 0 });
  const agent = await asAgent(app.url, key, signal);
  await playNight(agent, owner, samples);
  await agent('start_run', { label: 'This morning' });

  const { total } = await owner('list_decisions');
  const terminal = invocation({ ...process.env, NIGHTDESK_HOME: app.settings.NIGHTDESK_HOME });
  console.log(`
A scripted agent has worked through the night for ${SHOP.name}, a tea shop. The shop,
the work and its cost are made up; the server and the agent's MCP calls are real.
${total} decisions wait for you. Answer one, and watch its task resume.

  Sign in  ${link}
  Or run   ${terminal} inbox

Ctrl-C ends the demo and deletes its data.
`);
  // The visitor may revoke the agent's key, and still look around.
  workMorning({ agent, say, signal }).catch((error) => signal.aborted || say(`Stopped: ${error.message}`));
  if (!signal.aborted) await once(signal, 'abort');
}

export async function demo(): Promise<void> {
  const ending = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => ending.abort());
  using home = mkdtempDisposableSync(join(tmpdir(), 'nightdesk-demo-'));
  // Nothing else is taken from the environment, so the demo cannot reach a real database or Slack.
  const settings = readSettings({ NIGHTDESK_HOME: home.path, PORT: process.env.PORT || '0' });
  console.log('Setting up the demo…');
  const running = await serve(settings, { web: true, worker: true }, createLog('warn'));
  await play(running.app, ending.signal)
    .catch((error) => ending.signal.aborted || Promise.reject(error))
    .finally(running.stop);
}
