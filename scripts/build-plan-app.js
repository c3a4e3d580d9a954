// Builds the view of render_plan into one HTML file, since an MCP App can load nothing else.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { root } from './ready.js';

const source = join(root, 'src/clients/plan-app');
const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

const [{ output }] = await build({
  root: source,
  configFile: false,
  logLevel: 'warn',
  define: { VERSION: JSON.stringify(version) },
  build: { write: false, lib: { entry: 'main.ts', formats: ['iife'], name: 'plan' } },
});
const script = output.find(({ type }) => type === 'chunk').code;
const style = output.find(({ type }) => type === 'asset').source;

writeFileSync(
  join(root, 'dist/plan-app.html'),
  `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="content-security-policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>Nightdesk plan</title>
<style>${style}</style>
<main></main>
<script>${script}</script>
</html>
`,
);
