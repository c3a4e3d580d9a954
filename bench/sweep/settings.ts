import { json } from '../clients.ts';
import { present } from '../present.ts';
import type { Random } from '../words.ts';
import { words } from '../words.ts';
import type { Clients } from './clients.ts';

async function keys({ person }: Clients, random: Random) {
  const { id } = await person('create_key', { name: words(random, 3) });
  await person('set_policy', { key: id, tool: 'add_task', rule: 'ask' });
  await person('get_key', { key: id });
  await person('restore_key', { id });
  await person('revoke_key', { id: (await person('regenerate_key', { id })).id });
  await person('pause_agents');
  await person('resume_agents');
  await person('update_settings', { night_hours: '22:00-07:00' });
  for (const name of ['list_keys', 'list_agents', 'get_settings'] as const) await person(name);
}

async function people({ agent, person, url }: Clients, random: Random) {
  const invite = () => person('invite_person', { email: `${Math.floor(random() * 1e9)}@example.com` });
  await person('revoke_invitation', { id: (await invite()).invitation.id });
  const { invitation, url: link } = await invite();
  await person('list_invitations');
  const joining = { token: link.split('/').at(-1), name: words(random, 4), password: words(random, 8) };
  await json('POST', `${url}/auth/join`, { origin: url }, joining);
  await agent('list_people');
  await person('set_role', { person: invitation.email, role: 'owner' });
  await person('remove_person', { person: invitation.email });
}

async function outwards({ person, outside, webhook }: Clients, random: Random) {
  for (const name of ['create_slack_code', 'get_slack_status', 'send_slack_test', 'unlink_slack'] as const)
    await person(name);
  await person('delete_webhook', {
    id: (await person('create_webhook', { url: `${outside.url}/other` })).id,
  });
  await person('list_webhooks');
  const delivery = present((await person('list_webhook_deliveries', { webhook })).items[0], 'item');
  await person('resend_webhook_delivery', { id: delivery.id });

  const project = words(random, 5);
  const text = Array.from({ length: 20 }, () => `- [ ] ${words(random, 6)}\n`).join('');
  await person('import_tasks', { files: [{ path: 'tasks.md', text }], project }, 'import_tasks, 20 tasks');
  await person('export_workspace', { format: 'backlog_md', project }, 'export_workspace, 20 tasks');
}

export async function settings(clients: Clients, random: Random) {
  for (const part of [keys, people, outwards]) await part(clients, random);
}
