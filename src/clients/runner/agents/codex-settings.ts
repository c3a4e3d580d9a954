// What Codex gets of the person's settings in the sandbox, and which hosts its provider has.
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse, stringify } from 'smol-toml';
import type { Needs } from './agent.ts';
import { fillStateFolder, readSettings } from './state-folder.ts';

interface Provider {
  base_url?: string;
  env_key?: string;
  env_http_headers?: Record<string, string>;
}

interface Settings {
  model_provider: string;
  model_providers: Record<string, Provider>;
  openai_base_url: string;
  chatgpt_base_url: string;
}

const LOGIN = 'auth.json';
/** Instructions. `packages` is where its own installer puts it. */
const SHARED = ['AGENTS.md', 'AGENTS.override.md', 'agents', 'prompts', 'rules', 'skills', 'packages'];
/** These hold keys to other services, or name programs that are for the person's desktop. */
const LEFT_OUT = ['mcp_servers', 'plugins', 'marketplaces', 'notify', 'otel', 'projects'];
const OPENAI_HOSTS = ['api.openai.com', 'auth.openai.com', 'chatgpt.com'];

const theirFolder = () => process.env.CODEX_HOME || join(homedir(), '.codex');

/** `config.toml` and each profile's file, by name. */
function theirSettings(): [string, Partial<Settings>][] {
  const names = existsSync(theirFolder()) ? readdirSync(theirFolder()) : [];
  return names
    .filter((name) => /(^|\.)config\.toml$/.test(name))
    .map((name) => [name, readSettings<Settings>(join(theirFolder(), name), parse)]);
}

/** The providers that a file, or an argument such as `-c model_provider=azure`, chooses. */
function chosenProviders(all: Partial<Settings>[], args: string[]): Provider[] {
  const chosen = [
    ...all.map((settings) => settings.model_provider),
    ...args.flatMap((arg) => arg.split(/[="']/)),
  ];
  return all
    .flatMap((settings) => Object.entries(settings.model_providers ?? {}))
    .flatMap(([name, provider]) => (chosen.includes(name) ? provider : []));
}

/** With a key in a variable, or a provider of the person's own, it needs no `codex login`. */
export const hasOwnLogin = (args: string[]) =>
  Boolean(process.env.CODEX_API_KEY) ||
  chosenProviders(
    theirSettings().map(([, settings]) => settings),
    args,
  ).length > 0;

export function prepare(folder: string, args: string[]): Needs {
  const files = theirSettings();
  const all = files.map(([, settings]) => settings);
  const providers = chosenProviders(all, args);
  const addresses = [
    ...providers.map((provider) => provider.base_url),
    ...all.flatMap((settings) => [settings.openai_base_url, settings.chatgpt_base_url]),
    process.env.OPENAI_BASE_URL,
  ];
  const variables = providers.flatMap((provider) =>
    [provider.env_key ?? [], Object.values(provider.env_http_headers ?? {})].flat(),
  );
  const kept = (settings: object) => Object.entries(settings).filter(([key]) => !LEFT_OUT.includes(key));
  return {
    ...fillStateFolder(folder, theirFolder(), {
      shared: SHARED,
      login: LOGIN,
      files: {
        'config.toml': '',
        ...Object.fromEntries(
          files.map(([name, settings]) => [name, stringify(Object.fromEntries(kept(settings)))]),
        ),
      },
    }),
    hosts: [...OPENAI_HOSTS, ...addresses.filter((address) => address !== undefined)],
    secrets: new RegExp(
      `^(${['CODEX_API_KEY', 'CODEX_ACCESS_TOKEN', 'OPENAI_API_KEY', ...variables].map((name) => RegExp.escape(name)).join('|')})$`,
    ),
    env: { CODEX_HOME: folder },
  };
}

export const billingWarning = () =>
  process.env.CODEX_API_KEY && existsSync(join(theirFolder(), LOGIN))
    ? 'CODEX_API_KEY is set, so Codex bills that key and not your subscription. Unset it to use the subscription.'
    : undefined;
