// Codex, as `codex exec`.
import { type Agent, BY_TOOLS, type Extras, total } from './agent.ts';
import { billingWarning, hasOwnLogin, prepare } from './codex-settings.ts';

type Event =
  | { type: 'turn.completed'; usage: { input_tokens: number; output_tokens: number } }
  | { type: 'turn.failed'; error: { message: string } }
  | { type: 'error'; message: string }
  | { type: 'item.completed'; item: { type: string; text?: string; command?: string; status?: string } };

/**
 * Its own sandbox cannot start inside the runner's. Apps and plugins act on the person's accounts through
 * the provider's host, where the sandbox could not stop them.
 */
const SANDBOXED_SETTINGS = ['features.apps=false', 'features.plugins=false', 'analytics.enabled=false'];

export const codex = ({ allow, args, sandboxed }: Extras): Agent => ({
  title: 'Codex',
  program: 'codex',
  caveat: `Codex reports tokens and no cost, so cap its tokens or minutes.${allow.length > 0 ? ' It runs any command inside the sandbox, and has no use for --allow.' : ''}`,
  costless: true,
  interruptible: true,
  reach: BY_TOOLS,
  signIn: () =>
    hasOwnLogin(args) ? undefined : { check: ['codex', 'login', 'status'], advice: 'Run `codex login`.' },
  billingWarning,
  prepare: (folder) => prepare(folder, args),

  argv({ url }) {
    const server = {
      url: `${url}/mcp`,
      bearer_token_env_var: 'NIGHTDESK_KEY',
      // Nobody is there to approve each call. The server keeps the gates.
      default_tools_approval_mode: 'approve',
      required: true,
    };
    return [
      'codex',
      ...['exec', '--json', '--skip-git-repo-check'],
      ...['--sandbox', sandboxed ? 'danger-full-access' : 'workspace-write'],
      ...['approval_policy="never"', ...(sandboxed ? SANDBOXED_SETTINGS : [])].flatMap((setting) => [
        '-c',
        setting,
      ]),
      ...Object.entries(server).flatMap(([name, value]) => [
        '-c',
        `mcp_servers.nightdesk.${name}=${JSON.stringify(value)}`,
      ]),
      ...args,
      '-',
    ];
  },

  reader: (reading) => (event: Event) => {
    if (event.type === 'turn.completed') {
      reading.tokens = total(reading.tokens, event.usage.input_tokens, event.usage.output_tokens);
    } else if (event.type === 'turn.failed') {
      reading.said = event.error.message;
      reading.unable = /usage limit|rate limit|quota|unauthorized|\b(401|429)\b/i.test(event.error.message);
    } else if (event.type === 'error') {
      reading.said = event.message;
    } else if (event.type === 'item.completed') {
      const { type, text, command, status } = event.item;
      if (type === 'agent_message') reading.said = text;
      if (command && status === 'declined') reading.denied.push(command);
    }
  },
});
