// A real Chromium: the one that CHROMIUM names, the machine's, or one installed for the purpose.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import envPaths from 'env-paths';
import { chromium } from 'playwright-core';
import { packageRoot } from '../../src/platform/package.ts';
import { isRoot } from '../../src/platform/programs.ts';

const UNPACKED = join(envPaths('nightdesk', { suffix: '' }).cache, 'chromium');

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
const run = (program, ...args) =>
  execFileSync(program, args, {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });

function find() {
  // The headless shell opens a page in a third of the time.
  const names = ['chromium-headless-shell', 'chromium', 'google-chrome'];
  const elsewhere = [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    join(UNPACKED, 'usr/lib/chromium/chromium'),
    chromium.executablePath(),
  ];
  return process.env.CHROMIUM ?? [...names.flatMap(onPath), ...elsewhere].find((file) => existsSync(file));
}

/** Without root, Debian's packages can still be fetched and unpacked into a folder of one's own. */
function unpackFromDebian() {
  const work = `${UNPACKED}-new`;
  for (const folder of ['lists/partial', 'archives/partial'])
    mkdirSync(join(work, folder), { recursive: true });
  const own = [
    '-qq',
    '-o',
    `Dir::State::Lists=${work}/lists`,
    '-o',
    `Dir::Cache=${work}`,
    '-o',
    'Debug::NoLocking=1',
  ];
  run('apt-get', ...own, 'update');
  run(
    'apt-get',
    ...own,
    'install',
    '-y',
    '--reinstall',
    '--download-only',
    '--no-install-recommends',
    'chromium',
    'chromium-common',
  );
  for (const file of readdirSync(join(work, 'archives')).filter((name) => name.endsWith('.deb'))) {
    run('dpkg', '-x', join(work, 'archives', file), join(work, 'root'));
  }
  renameSync(join(work, 'root'), UNPACKED);
  rmSync(work, { recursive: true });
}

export function installBrowser() {
  if (find()) return;
  console.error('Installing Chromium…');
  const isDebian = existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release');
  if (!isDebian) return run(join(packageRoot, 'node_modules/.bin/playwright-core'), 'install', 'chromium');
  if (!isRoot) return unpackFromDebian();
  run('apt-get', 'update');
  run('apt-get', 'install', '-y', '--no-install-recommends', 'chromium-headless-shell', 'fonts-dejavu-core');
}

export function launchBrowser() {
  const executablePath = find();
  const multiarch = `${process.arch === 'arm64' ? 'aarch64' : 'x86_64'}-linux-gnu`;
  const libraries = ['usr/lib', 'lib'].flatMap((lib) =>
    ['', 'pulseaudio'].map((sub) => join(UNPACKED, lib, multiarch, sub)),
  );
  const env = executablePath.startsWith(UNPACKED)
    ? { ...process.env, LD_LIBRARY_PATH: libraries.join(delimiter) }
    : undefined;
  return chromium.launch({ executablePath, env, args: ['--disable-quic', '--disable-gpu'] });
}
