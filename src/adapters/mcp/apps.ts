// MCP Apps: a tool names a page, which a host shows in a sandbox and hands the tool's result.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ResourceNotFoundError } from '@modelcontextprotocol/server';
import type { Operation } from '../../core/operation.ts';
import { packageRoot } from '../../platform/package.ts';

export const APPS_EXTENSION = 'io.modelcontextprotocol/ui';

const uriOf = (app: string) => `ui://nightdesk/${app}.html`;

/** Some hosts read only the flat key. */
export const appMeta = (app: string) => ({ ui: { resourceUri: uriOf(app) }, 'ui/resourceUri': uriOf(app) });

/** A page holds no one's data. Hosts find it through its tool, so `resources/list` leaves it out. */
export async function readApp(operations: readonly Operation[], uri: string) {
  const app = operations.find(({ app }) => app && uriOf(app) === uri)?.app;
  if (!app) throw new ResourceNotFoundError(uri);
  const text = await readFile(join(packageRoot, 'dist', `${app}.html`), 'utf8');
  // It draws its own border. Naming no domain leaves it no way to the network.
  const _meta = { ui: { prefersBorder: false } };
  return { contents: [{ uri, mimeType: 'text/html;profile=mcp-app', text, _meta }] };
}
