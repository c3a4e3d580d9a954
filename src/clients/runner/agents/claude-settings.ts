// What Claude Code gets of the person's settings in the sandbox, and which hosts its provider has.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { withoutSecretVariables } from '../process/environment.ts';
import type { Needs } from './agent.ts';
import { fillStateFolder, readSettings } from './state-folder.ts';

type Variables = Record<string, string | undefined>;

const LOGIN = '.credentials.json';
/** Instructions, and the scripts and programs that settings name. `local` is where older installers put it. */
const SHARED = ['CLAUDE.md', 'rules', 'agents', 'commands', 'skills', 'output-styles', 'hooks', 'local'];
/** Of the file that also lists the person's projects and MCP servers. */
const ACCOUNT_KEYS = ['oauthAccount', 'primaryApiKey', 'hasCompletedOnboarding', 'userID'];

const theirFolder = () => process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
const readJson = <Settings>(file: string) =>
  readSettings<Settings>(file, (text) => JSON.parse(text.trim() || '{}'));
const theirAccount = () =>
  readJson<Record<string, unknown>>(join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json'));

const isOn = (value: string | undefined) => /^(1|true|yes|on)$/i.test(value ?? '');

function providerOf(env: Variables): { hosts: (string | undefined)[]; secrets: string; read?: string[] } {
  if (isOn(env.CLAUDE_CODE_USE_BEDROCK)) {
    const region = env.AWS_REGION ?? env.AWS_DEFAULT_REGION ?? 'us-east-1';
    const services = ['bedrock-runtime', 'bedrock', 'sts', 'oidc', 'portal.sso'];
    const hosts = services.map((service) => `${service}.${region}.amazonaws.com`);
    return { hosts: [env.ANTHROPIC_BEDROCK_BASE_URL, ...hosts], secrets: '|AWS_' };
  }
  if (isOn(env.CLAUDE_CODE_USE_VERTEX)) {
    const regions = Object.keys(env).filter((name) => /^(CLOUD_ML_REGION|VERTEX_REGION_)/.test(name));
    const hosts = regions.map((name) => `${env[name]}-aiplatform.googleapis.com`);
    const usual = join(homedir(), '.config/gcloud/application_default_credentials.json');
    return {
      hosts: [env.ANTHROPIC_VERTEX_BASE_URL, 'aiplatform.googleapis.com', 'oauth2.googleapis.com', ...hosts],
      secrets: '|GOOGLE_APPLICATION_CREDENTIALS',
      read: [env.GOOGLE_APPLICATION_CREDENTIALS ?? usual],
    };
  }
  if (isOn(env.CLAUDE_CODE_USE_FOUNDRY)) {
    const usual = `${env.ANTHROPIC_FOUNDRY_RESOURCE}.services.ai.azure.com`;
    return { hosts: [env.ANTHROPIC_FOUNDRY_BASE_URL ?? usual], secrets: '' };
  }
  // A subscription's login is renewed at the second.
  return { hosts: [env.ANTHROPIC_BASE_URL || 'api.anthropic.com', 'platform.claude.com'], secrets: '' };
}

export function prepare(folder: string): Needs {
  const settings = readJson<{ env: Variables }>(join(theirFolder(), 'settings.json'));
  const provider = providerOf({ ...process.env, ...settings.env });
  const secrets = new RegExp(`^(ANTHROPIC_|CLAUDE_CODE_${provider.secrets})`);
  const account = Object.entries(theirAccount()).filter(([key]) => ACCOUNT_KEYS.includes(key));
  const state = fillStateFolder(folder, theirFolder(), {
    shared: SHARED,
    login: LOGIN,
    files: {
      '.claude.json': JSON.stringify(Object.fromEntries(account)),
      'settings.json': JSON.stringify({
        ...settings,
        env: withoutSecretVariables(settings.env ?? {}, (name) => secrets.test(name)),
        // Plugins would be fetched again for each task.
        enabledPlugins: undefined,
        extraKnownMarketplaces: undefined,
      }),
    },
  });
  return {
    ...state,
    hosts: provider.hosts.filter((host) => host !== undefined),
    secrets,
    read: [...state.read, ...(provider.read ?? [])],
    env: {
      CLAUDE_CONFIG_DIR: folder,
      // Updates and telemetry would only be refused.
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      // Connectors act on the person's accounts, such as their mail.
      ENABLE_CLAUDEAI_MCP_SERVERS: 'false',
    },
  };
}

export function billingWarning(): string | undefined {
  if (!process.env.ANTHROPIC_API_KEY) return undefined;
  const subscribed =
    process.env.CLAUDE_CODE_OAUTH_TOKEN ||
    existsSync(join(theirFolder(), LOGIN)) ||
    theirAccount().oauthAccount;
  return subscribed
    ? 'ANTHROPIC_API_KEY is set, so Claude Code bills that key and not your subscription. Unset it to use the subscription.'
    : undefined;
}
