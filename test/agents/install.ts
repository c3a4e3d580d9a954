// Installs Claude Code and Codex for the tests, unless they are up to date. None of their install scripts runs.
import { execFileSync } from 'node:child_process';
import { globSync, mkdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { findTools } from '../../src/clients/runner/sandbox/tools.ts';
import { AGENTS_BIN, bwrap, canRunAgents, gitCrypt, nsenter, unshare } from './programs.ts';

const here = import.meta.dirname;
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function install() {
  console.error('Installing Claude Code and Codex for the tests…');
  const options = ['--ignore-scripts', '--include=optional', '--no-audit', '--no-fund', '--loglevel=error'];
  execFileSync('npm', ['ci', ...options], { cwd: here, stdio: ['ignore', 2, 2] });
  // npm's own link leads to a placeholder, which the install script would have replaced with this file.
  const [claude] = globSync('node_modules/@anthropic-ai/claude-code-*/claude', { cwd: here });
  if (!claude) throw new Error('npm did not install Claude Code for this machine.');
  mkdirSync(AGENTS_BIN);
  symlinkSync(join('../..', claude), join(AGENTS_BIN, 'claude'));
  symlinkSync('../@openai/codex/bin/codex.js', join(AGENTS_BIN, 'codex'));
}

if (canRunAgents) {
  // Here and not in a test, where several files would install them at once.
  for (const find of [findTools, bwrap, nsenter, unshare, gitCrypt]) find();
  if (changedAt(AGENTS_BIN) < changedAt(join(here, 'package-lock.json'))) install();
}
