// Takes the pictures in the README and the docs from the demo.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ready, root } from './ready.ts';

ready();
const { launchChromium } = await import('./chromium.ts');

interface Shot {
  name: string;
  path: string;
  shows: string;
  colorScheme?: 'light' | 'dark';
  viewport?: { width: number; height: number };
}

const SHOTS: Shot[] = [
  { name: 'inbox', path: '/', shows: 'Waiting for this task' },
  { name: 'inbox-dark', path: '/', shows: 'Waiting for this task', colorScheme: 'dark' },
  { name: 'board', path: '/tasks?view=board', shows: 'In review' },
  { name: 'today', path: '/today', shows: 'Start a tea subscription' },
  { name: 'phone', path: '/d/D-2', shows: 'Waiting for this task', viewport: { width: 390, height: 780 } },
];

const demo = spawn(process.execPath, [join(root, 'bin/nightdesk.js'), 'demo'], {
  env: { ...process.env, PORT: '0' },
  stdio: ['ignore', 'pipe', 'inherit'],
});
try {
  await using browser = await launchChromium();
  let link: string | undefined;
  for await (const line of createInterface(demo.stdout)) {
    [, link] = /Sign in +(\S+)/.exec(line) ?? [];
    if (link) break;
  }
  if (!link) throw new Error('The demo printed no link to sign in with.');
  const page = await browser.newPage({ deviceScaleFactor: 2 });
  await page.goto(link);
  await page.getByText('Not now').waitFor();
  for (const { name, path, shows, colorScheme = 'light', viewport = { width: 1280, height: 800 } } of SHOTS) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.goto(new URL(path, link).href);
    await page.getByText(shows).first().waitFor();
    await page.screenshot({ path: join(root, 'docs/images', `${name}.png`) });
  }
} finally {
  demo.kill();
  await once(demo, 'exit');
}
