// How each agent program is told of an MCP server over HTTP. The key always goes in the user's own
// settings, never in a project's, which would be committed.
import { shellWord } from '../../platform/invocation.ts';

export interface AgentClient {
  /** Other names that people call it. */
  aliases?: string[];
  /** What to do with the configuration. */
  instruction: string;
  configuration(url: string, authorization: string): string;
  /** What to do next. */
  next?: string;
}

const json = (value: object) => JSON.stringify(value, null, 2);

const addCommand = (program: string) => (url: string, authorization: string) =>
  `${program} mcp add --transport http --scope user nightdesk ${shellWord(url)} --header "Authorization: ${authorization}"`;

export const AGENT_CLIENTS: Record<string, AgentClient> = {
  'claude-code': {
    aliases: ['claude'],
    instruction: 'Run this to add Nightdesk to Claude Code:',
    configuration: addCommand('claude'),
    next: 'Then start a night in Claude Code with /mcp__nightdesk__run_night',
  },
  codex: {
    instruction: 'Add this to ~/.codex/config.toml:',
    configuration: (url, authorization) =>
      [
        '[mcp_servers.nightdesk]',
        `url = ${JSON.stringify(url)}`,
        `http_headers = { Authorization = "${authorization}" }`,
        '# Nobody is there to approve each call at night. The server keeps the gates.',
        'default_tools_approval_mode = "approve"',
      ].join('\n'),
  },
  cursor: {
    instruction: 'Add this to ~/.cursor/mcp.json:',
    configuration: (url, Authorization) =>
      json({ mcpServers: { nightdesk: { url, headers: { Authorization } } } }),
  },
  vscode: {
    aliases: ['code', 'vs-code', 'copilot'],
    instruction: 'In VS Code, run "MCP: Open User Configuration" and add this:',
    configuration: (url, Authorization) =>
      json({ servers: { nightdesk: { type: 'http', url, headers: { Authorization } } } }),
  },
  gemini: {
    aliases: ['gemini-cli'],
    instruction: 'Run this to add Nightdesk to Gemini CLI:',
    configuration: addCommand('gemini'),
  },
  generic: {
    aliases: ['other'],
    instruction: 'Give your client this server (Streamable HTTP). Most take it in this form:',
    configuration: (url, Authorization) =>
      json({ mcpServers: { nightdesk: { type: 'http', url, headers: { Authorization } } } }),
  },
};
