// Peers run with an empty environment and a scratch home, so that they can reach no account or setting of yours.

import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { present } from '../present.ts';
import type { Env } from '../server.ts';

export const installed = (path: string) => join(import.meta.dirname, 'node_modules', path);

export function scratch(home: string, name: string, settings: Env = {}) {
  const cwd = join(home, name);
  mkdirSync(cwd, { recursive: true });
  const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;
  return { cwd, env: { PATH, HOME: cwd, DO_NOT_TRACK: '1', ...settings } };
}

/** Starts an MCP server on standard input and output. `call` gives the text of a tool's result. */
export async function mcpProgram(command: string, args: string[], place: ReturnType<typeof scratch>) {
  const transport = new StdioClientTransport({ command, args, ...place, stderr: 'ignore' });
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(transport, { timeout: 600_000 });
  return {
    pid: present(transport.pid, 'peer process'),
    stop: () => client.close(),
    async call(name: string, input: Record<string, unknown>) {
      const { isError, content } = await client.callTool({ name, arguments: input }, { timeout: 600_000 });
      const { text } = present(
        content.find((part) => part.type === 'text'),
        'text',
      );
      if (isError) throw new Error(`${name} failed: ${text}`);
      return text;
    },
  };
}
