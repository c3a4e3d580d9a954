// Claude Code, in print mode.
import { join } from 'node:path';
import { writeNew } from '../git/files.ts';
import { type Agent, BY_TOOLS, type Extras, total } from './agent.ts';
import { billingWarning, prepare } from './claude-settings.ts';

type Counts = Record<string, number | undefined>;

type Event =
  | {
      type: 'assistant';
      error?: string;
      message: { id: string; usage?: Counts; content?: { text?: string }[] };
    }
  | {
      type: 'result';
      is_error?: boolean;
      result?: string;
      errors?: string[];
      total_cost_usd?: number;
      usage?: Counts;
      modelUsage?: Record<string, Counts>;
      permission_denials?: { tool_name: string; tool_input?: { command?: string } }[];
    };

/** The errors that no task can cause. */
const UNABLE =
  /^(authentication_failed|oauth_org_not_allowed|billing_error|rate_limit|overloaded|model_not_found|server_error)$/;

const tokensOf = (usage: Counts = {}) =>
  total(
    usage.input_tokens,
    usage.output_tokens,
    usage.cache_creation_input_tokens,
    usage.cache_read_input_tokens,
  );

const tokensOfModel = (usage: Counts) =>
  total(usage.inputTokens, usage.outputTokens, usage.cacheCreationInputTokens, usage.cacheReadInputTokens);

/** The sandbox limits what these can reach, so Claude Code need not ask. */
const SANDBOXED_TOOLS = ['Bash', 'Read', 'Edit', 'Write', 'WebFetch'];

export const claude = ({ allow, args, sandboxed }: Extras): Agent => ({
  title: 'Claude Code',
  program: 'claude',
  interruptible: true,
  reach: `${BY_TOOLS} ${!sandboxed && allow.length > 0 ? `You may run: ${allow.join(', ')}.` : ''}`.trim(),
  signIn: () => ({
    check: ['claude', 'auth', 'status'],
    advice: 'Run `claude auth login`, or set CLAUDE_CODE_OAUTH_TOKEN to a token from `claude setup-token`.',
  }),
  billingWarning,
  prepare,

  argv({ url, key, folder, budget }) {
    // By this name it takes the place of the person's own entry, whose key can do more.
    const nightdesk = {
      type: 'http',
      url: `${url}/mcp`,
      headers: { Authorization: `Bearer ${key}` },
      alwaysLoad: true,
    };
    const file = join(folder, 'nightdesk-mcp.json');
    writeNew(file, JSON.stringify({ mcpServers: { nightdesk } }));
    // A rule in Claude Code's own words, such as WebFetch(domain:example.com), is passed as it is.
    const commands = allow.flatMap((command) =>
      /^[A-Z]\w*\(.*\)$/.test(command) ? command : [`Bash(${command})`, `Bash(${command} *)`],
    );
    return [
      'claude',
      '-p',
      ...['--mcp-config', file],
      ...['--allowedTools', 'mcp__nightdesk__*', ...(sandboxed ? SANDBOXED_TOOLS : []), ...commands],
      ...['--permission-mode', 'acceptEdits'],
      ...(budget === undefined ? [] : ['--max-budget-usd', String(budget)]),
      ...['--output-format', 'stream-json', '--verbose'],
      ...args,
    ];
  },

  reader(reading) {
    // One reply comes as several events, each with the same id and usage.
    const replies = new Map<string, number>();
    return (event: Event) => {
      if (event.type === 'assistant') {
        const { id, usage, content = [] } = event.message;
        const [before = 0, now = 0] = [replies.get(id), tokensOf(usage)];
        replies.set(id, Math.max(before, now));
        reading.tokens = total(reading.tokens, now - before);
        reading.said = content.findLast(({ text }) => text)?.text ?? reading.said;
        reading.unable = UNABLE.test(event.error ?? '');
      } else if (event.type === 'result') {
        reading.cost_usd = total(event.total_cost_usd) ?? reading.cost_usd;
        // Only the count by model includes subagents.
        const byModel = total(...Object.values(event.modelUsage ?? {}).map(tokensOfModel));
        reading.tokens = byModel ?? tokensOf(event.usage) ?? reading.tokens;
        reading.unable ||= event.is_error && !reading.cost_usd && !reading.tokens;
        reading.said = event.result || event.errors?.join('\n') || reading.said;
        for (const { tool_name, tool_input } of event.permission_denials ?? [])
          reading.denied.push(tool_input?.command ?? tool_name);
      }
    };
  },
});
