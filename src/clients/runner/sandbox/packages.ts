// Package managers in the sandbox: the registries that they reach, and where they keep what they download.
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { readIfThere, writeNew } from '../git/files.ts';

const REGISTRIES = [
  ...['registry.npmjs.org', 'registry.yarnpkg.com', 'repo.yarnpkg.com', 'nodejs.org', 'npm.jsr.io', 'jsr.io'],
  ...['pypi.org', 'files.pythonhosted.org', 'conda.anaconda.org'],
  ...['crates.io', 'index.crates.io', 'static.crates.io', 'static.rust-lang.org'],
  ...['proxy.golang.org', 'sum.golang.org'],
  ...['repo.maven.apache.org', 'repo1.maven.org', 'plugins.gradle.org', 'services.gradle.org'],
  ...['rubygems.org', 'index.rubygems.org', 'api.nuget.org', 'repo.packagist.org', 'repo.hex.pm', 'pub.dev'],
];

const REGISTRY_VARIABLE =
  /^(p?npm_config_registry|yarn_(npm_)?registry(_server)?|(pip|uv)_(extra_)?index(_url)?|uv_default_index|goproxy)$/i;

/** Each variable names a folder of the cache. */
const CACHE_FOLDERS = {
  XDG_CACHE_HOME: 'xdg',
  XDG_STATE_HOME: 'state',
  npm_config_cache: 'npm',
  PNPM_HOME: 'pnpm',
  COREPACK_HOME: 'corepack',
  YARN_CACHE_FOLDER: 'yarn',
  YARN_GLOBAL_FOLDER: 'yarn-global',
  BUN_INSTALL_CACHE_DIR: 'bun',
  DENO_DIR: 'deno',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  CARGO_HOME: 'cargo',
  GOPATH: 'go',
  GOMODCACHE: 'go/pkg/mod',
  GOCACHE: 'go-build',
  GRADLE_USER_HOME: 'gradle',
  NUGET_PACKAGES: 'nuget',
};

export const theirNpmrc = () =>
  process.env.NPM_CONFIG_USERCONFIG || process.env.npm_config_userconfig || join(homedir(), '.npmrc');

/** The usual registries, and the mirrors that the person has set for this machine. */
export function registries(): string[] {
  const npmrcs = [theirNpmrc(), join(process.execPath, '../../etc/npmrc')];
  const pipConfs = [
    join(homedir(), '.config/pip/pip.conf'),
    join(homedir(), '.pip/pip.conf'),
    '/etc/pip.conf',
  ];
  const settings = [
    ...[...npmrcs, ...pipConfs].flatMap(
      (file) => readIfThere(file).match(/^[^#;\n]*(registry|index-url)\s*=.*/gm) ?? [],
    ),
    ...Object.entries(process.env).flatMap(([name, value = '']) =>
      REGISTRY_VARIABLE.test(name) ? value : [],
    ),
  ];
  return [...REGISTRIES, ...settings.flatMap((setting) => setting.match(/https?:\/\/[^\s,|"']+/g) ?? [])];
}

/**
 * Points package managers at a cache that only this repository's tasks use. The person's own caches stay
 * read-only, since what is in them later runs outside the sandbox.
 */
export function cacheVariables(cache: string): Record<string, string> {
  mkdirSync(cache, { recursive: true });
  const browsers = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'ms-playwright');
  return {
    ...Object.fromEntries(Object.entries(CACHE_FOLDERS).map(([name, folder]) => [name, join(cache, folder)])),
    npm_config_update_notifier: 'false',
    // Playwright would look for the browsers that the person has installed in the new cache.
    ...(existsSync(browsers) && {
      PLAYWRIGHT_BROWSERS_PATH: process.env.PLAYWRIGHT_BROWSERS_PATH ?? browsers,
    }),
  };
}

/** Writes the person's npm settings without their tokens, and without the proxy that the sandbox's own replaces. */
export function npmrcVariables(file: string): Record<string, string> {
  const lines = readIfThere(theirNpmrc()).split('\n');
  const kept = lines.filter((line) => !/_auth|_password|^\s*(key|cache|(https-)?proxy)\s*=/i.test(line));
  writeNew(file, kept.join('\n').replace(/:\/\/[^/\s@]+@/g, '://'));
  return { npm_config_userconfig: file, NPM_CONFIG_USERCONFIG: file };
}
