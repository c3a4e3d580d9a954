import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

/** The Chromium that CHROMIUM names, or else the one on PATH. */
export function launchChromium() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: ['--font-render-hinting=none', '--disable-gpu'] });
}
