// Builds the view of render_plan into one HTML file, since an MCP App can load nothing else.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { root } from './ready.ts';

const source = join(root, 'src/clients/plan-app');
const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

const built = await build({
  root: source,
  configFile: false,
  logLevel: 'warn',
  define: { VERSION: JSON.stringify(version) },
  build: { write: false, lib: { entry: 'main.ts', formats: ['iife'], name: 'plan' } },
});
const files = [built].flat().flatMap((bundle) => ('output' in bundle ? bundle.output : []));
const script = files.find((file) => file.type === 'chunk')?.code;
const style = files.find((file) => file.type === 'asset')?.source;
if (!script || !style) throw new Error('The build of the plan gave no script or no style.');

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
